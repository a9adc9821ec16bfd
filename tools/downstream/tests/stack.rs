//! Each call of `file` clears all the stack that has held a key, on each backend.

use aead_batch::__internal::{Span, StreamKey};
use aes_round::__internal::{Backend, WithBackend};
use rocca::file::{CHUNK_LEN, FileKey};
use rocca::{KeyInit, RoccaS};
use std::hint::black_box;
use std::io::{Read, Write, sink};
use std::mem::MaybeUninit;

const MASTER: &[u8; 32] = b"a key that is easy to recognize.";
const BELOW: usize = 64 * 1024;
const PAINT: u8 = 0xa5;

/// Copies the stack below the caller, and then paints it.
#[inline(never)]
fn take_stack(copy: &mut [u8]) {
    let mut stack = MaybeUninit::<[u8; BELOW]>::uninit();
    // SAFETY: both pointers cover the length. C may read what Rust calls uninitialized.
    unsafe {
        libc::memcpy(
            copy.as_mut_ptr().cast(),
            black_box(stack.as_mut_ptr()).cast(),
            copy.len().min(BELOW),
        )
    };
    black_box(stack.write([PAINT; BELOW]));
}

/// What `work` leaves on the stack, the deepest byte first.
#[inline(never)]
fn stack_after(work: &mut dyn FnMut()) -> Vec<u8> {
    let mut stack = vec![0; BELOW];
    take_stack(&mut stack);
    black_box(work)();
    take_stack(&mut stack);
    stack
}

/// The file's key and base nonce.
fn derive(salt: &[u8]) -> [u8; 48] {
    let hkdf = hkdf::Hkdf::<sha2::Sha512>::from_prk([*MASTER, [0; 32]].as_flattened()).unwrap();
    let (info, mut derived) = ([b"c2sp.org/chunked-encryption@v1+AEAD_ROCCA_S\0", salt], [0; 48]);
    hkdf.expand_multi_info(&info, &mut derived).unwrap();
    derived
}

/// Runs `work`, which returns the salt of its file. SHA-512 keeps its words in the other byte order.
fn leaves_a_key(mut work: impl FnMut() -> [u8; 24]) -> bool {
    let mut salt = [0; 24];
    let stack = stack_after(&mut || salt = work());
    let pads = [0, 0x36, 0x5c].map(|pad| MASTER.map(|byte| byte ^ pad));
    [pads.as_flattened(), &derive(&salt)].concat().as_chunks().0.iter().any(|&word: &[u8; 8]| {
        let swapped = u64::from_le_bytes(word).to_be_bytes();
        stack.windows(8).any(|bytes| bytes == word || bytes == swapped)
    })
}

fn check(backend: Backend, len: usize) {
    let (key, plaintext) = (FileKey::from_bytes(MASTER).with_backend(backend), &vec![1; len][..]);
    let (sealed, text) = (&key.seal(b"", plaintext).unwrap()[..], key.to_text());
    let (header, body) = sealed.split_first_chunk().unwrap();
    let opener = || key.opener(b"", header, sealed.len() as u64).unwrap();
    let openings: [&dyn Fn(); _] = [
        &|| drop(black_box(FileKey::from_bytes(MASTER).clone())),
        &|| drop(black_box(text.parse::<FileKey>().unwrap().to_text())),
        &|| drop(black_box(opener().clone())),
        &|| drop(key.open(b"", sealed).unwrap()),
        &|| _ = key.open(b"", &sealed[..sealed.len() - 1]).unwrap_err(),
        &|| _ = key.decrypt(b"", sealed, sink()).unwrap(),
        &|| _ = key.reader(b"", sealed).unwrap().read(&mut [0]).unwrap(),
        &|| _ = opener().open(1..u64::MAX, body, &mut vec![0; len]).unwrap(),
        &|| _ = opener().reader(0..u64::MAX, body).read_to_end(&mut vec![]).unwrap(),
    ];
    for (i, open) in openings.into_iter().enumerate() {
        let work = || {
            open();
            *header.first_chunk().unwrap()
        };
        assert!(!leaves_a_key(work), "opening {i} of {len} bytes on {backend:?}");
    }
    type Seal<'a> = &'a dyn Fn(&mut Vec<u8>);
    let sealings: [Seal; _] = [
        &|file| file.extend(key.sealer(b"").unwrap().header()),
        &|file| *file = key.seal(b"", plaintext).unwrap(),
        &|file| _ = key.encrypt(b"", plaintext, file).unwrap(),
        &|file| key.encrypt_with(b"", file, |sink| sink.write_all(plaintext)).unwrap(),
    ];
    for (i, seal) in sealings.into_iter().enumerate() {
        let file = &mut Vec::with_capacity(sealed.len());
        let work = || {
            seal(file);
            *file.first_chunk().unwrap()
        };
        assert!(!leaves_a_key(work), "sealing {i} of {len} bytes on {backend:?}");
    }
}

#[test]
fn no_call_leaves_a_key() {
    assert!(
        leaves_a_key(|| {
            black_box(derive(black_box(&[0; 24])));
            [0; 24]
        }),
        "the search is blind"
    );
    for backend in Backend::available() {
        [100, 15 * CHUNK_LEN + 1].into_iter().for_each(|len| check(backend, len));
    }
}

/// A bare stream runs the same code and clears nothing, which shows how deep that goes. The limits are
/// those of `Depth` in `aes-round`.
#[test]
fn no_call_goes_deeper_than_is_cleared() {
    let depth = |work: &mut dyn FnMut()| {
        let stack = stack_after(work);
        // `take_stack` has a few bytes of its own at the bottom, and probes each page with a zero.
        BELOW - 256 - stack[256..].iter().position(|&byte| byte != PAINT && byte != 0).unwrap()
    };
    let derivation = depth(&mut || _ = black_box(derive(black_box(&[0; 24]))));
    for backend in Backend::available() {
        let cipher = RoccaS::new(MASTER.into()).with_backend(backend);
        let key = StreamKey::of_stream(cipher, &[], [], CHUNK_LEN).unwrap();
        let [single, batch] = [100, 15 * CHUNK_LEN + 1].map(|len| {
            let (plaintext, sealed) = (&mut vec![1; len], &mut vec![0; len + 1000]);
            depth(&mut || {
                let len = key.seal(Span::ALL, plaintext, sealed).unwrap();
                key.open(Span::ALL, &sealed[..len], plaintext).unwrap();
                key.open(Span { first: 1, ends: true }, &sealed[..len], plaintext).unwrap_err();
            })
        });
        println!(
            "{backend:?}: {derivation} bytes to derive, {single} for a chunk, {batch} for a batch"
        );
        assert!(derivation.max(single) <= 4 * 1024 && batch <= 16 * 1024);
    }
}
