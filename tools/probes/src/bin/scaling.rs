//! Usage: scaling WORK FACTOR. Does the work at that multiple of its usual size, inside `measured`.

use areion::{AeadInOut, Areion256Opp, Areion512Md, Digest, DigestMany, KeyInit};
use rocca::{AeadBatch, Packet, RoccaS};
use std::hint::black_box;

/// Runs `work` on a small stack and with no heap, which shows that its memory is constant.
fn frugally(work: impl FnOnce() + Send) {
    #[inline(never)]
    fn measured(work: impl FnOnce()) {
        work();
        black_box(());
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(64 * 1024);
        let heap = thread.spawn_scoped(scope, || allocation_counter::measure(|| measured(work)));
        assert_eq!(heap.unwrap().join().unwrap().count_total, 0);
    });
}

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    let data = &mut vec![1; arguments[2].parse::<usize>().unwrap() << 20][..];
    let (cipher, nonce) = (RoccaS::new(&Default::default()), Default::default());
    let mut lengths = [40, 1500, 0, 576, 40, 9000, 33].into_iter().cycle();
    let mut rest = &mut *data;
    let mut ragged: Vec<_> = std::iter::from_fn(|| rest.split_off_mut(..lengths.next()?)).collect();
    let mut outputs = vec![Default::default(); ragged.len()];

    match arguments[1].as_str() {
        "hashes" => frugally(|| {
            black_box((
                Areion512Md::digest(&data),
                swifftx::Swifftx256::digest(&data),
                aes_hashes::Hirose::digest(&data),
            ));
        }),
        "aeads" => frugally(|| {
            let tag = cipher.encrypt_inout_detached(&nonce, b"", data.into()).unwrap();
            assert!(cipher.decrypt_inout_detached(&nonce, b"forged", data.into(), &tag).is_err());
            black_box(
                Areion256Opp::new(&Default::default())
                    .encrypt_inout_detached(&nonce, b"", data.into())
                    .unwrap(),
            );
        }),
        "pieces" => frugally(|| {
            let mut encryptor = cipher.encryptor(&nonce).into_message();
            ragged.iter_mut().for_each(|piece| encryptor.encrypt(piece).unwrap());
        }),
        "packets" => {
            let packets = ragged
                .iter_mut()
                .zip(&mut outputs)
                .map(|(buffer, tag)| Packet::new(&cipher, &nonce, b"", buffer, tag));
            frugally(|| RoccaS::encrypt_batch(packets).unwrap());
        }
        "messages" => frugally(|| Areion512Md::digest_many(&ragged, &mut outputs).unwrap()),
        other => panic!("no work called {other}"),
    }
}
