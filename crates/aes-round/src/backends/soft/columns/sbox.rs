//! SubBytes, bitsliced.

use super::Columns;
use super::circuit::{circuit, exchange};

pub(super) fn sub_bytes(mut words: &mut [Columns]) {
    while words.len() > 2 {
        if let Some(eight) = words.first_chunk_mut() {
            sub_eight(eight);
            words = &mut words[8..];
        } else {
            let mut eight = [Columns([0; 4]); 8];
            eight[..words.len()].copy_from_slice(words);
            sub_eight(&mut eight);
            return words.copy_from_slice(&eight[..words.len()]);
        }
    }
    for pair in words.chunks_mut(2) {
        // An odd word is paired with itself.
        let last = pair.len() - 1;
        let (Columns([a, b, c, d]), Columns([e, f, g, h])) = (pair[0], pair[last]);
        let [a, b, c, d, e, f, g, h] = sub_columns([a, b, c, d, e, f, g, h]);
        (pair[0], pair[last]) = (Columns([a, b, c, d]), Columns([e, f, g, h]));
    }
}

#[inline(never)]
fn sub_eight(words: &mut [Columns; 8]) {
    for c in 0..4 {
        let mut columns = [0; 8];
        for i in 0..8 {
            columns[i] = words[i].0[c];
        }
        columns = sub_columns(columns);
        for i in 0..8 {
            words[i].0[c] = columns[i];
        }
    }
}

#[inline(always)]
fn sub_columns(columns: [u32; 8]) -> [u32; 8] {
    transpose(circuit(transpose(columns)))
}

/// Exchanges the index of a word with the index of a bit in its byte. It is its own inverse.
#[inline(always)]
fn transpose(mut words: [u32; 8]) -> [u32; 8] {
    exchange_all(&mut words, 1, 0x5555_5555, [0, 2, 4, 6]);
    exchange_all(&mut words, 2, 0x3333_3333, [0, 1, 4, 5]);
    exchange_all(&mut words, 4, 0x0f0f_0f0f, [0, 1, 2, 3]);
    words
}

#[inline(always)]
fn exchange_all(words: &mut [u32; 8], distance: usize, mask: u32, firsts: [usize; 4]) {
    for i in firsts {
        [words[i], words[i + distance]] = exchange(words[i], words[i + distance], distance, mask);
    }
}
