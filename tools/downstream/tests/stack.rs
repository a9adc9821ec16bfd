//! The calls that promise it leave no secret on the stack, on each backend. It needs an optimized build.

use aead_batch::__internal::{Span, StreamKey};
use aes_round::__internal::{Backend, WithBackend};
use rocca::file::{CHUNK_LEN, FileKey};
use rocca::{KeyInit, RoccaS};
use std::collections::HashSet;
use std::hint::black_box;
use std::io::{Read, Write, sink};
use std::mem::MaybeUninit;

const MASTER: &[u8; 32] = b"a key that is easy to recognize.";
const BELOW: usize = 128 * 1024;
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

/// Whether `work` leaves one of these blocks.
fn leaves_any(secrets: &HashSet<&[u8]>, work: &mut dyn FnMut()) -> bool {
    stack_after(work).windows(16).any(|bytes| secrets.contains(bytes))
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
        &|| _ = opener().open_in_place(1..u64::MAX, &mut body.to_vec()).unwrap(),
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
        &|file| {
            file.resize(sealed.len(), 0);
            let mut parts = key.sealer(b"").unwrap().parts(len as u64, usize::MAX).unwrap();
            parts.next().unwrap().seal(plaintext, file).unwrap();
        },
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
fn no_call_on_a_file_leaves_a_key() {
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

/// The padded key, or the state after it, would let its finder make tags.
#[test]
fn hmac_many_leaves_no_key() {
    use areion::digest::common::hazmat::SerializableState;
    use areion::{Areion512Md, Digest, DigestMany};
    let pads = [0x36, 0x5c].map(|pad| MASTER.map(|byte| byte ^ pad));
    let states = pads.map(|pad| Areion512Md::new_with_prefix(pad).serialize()[..32].to_vec());
    let secrets = [MASTER, pads.as_flattened(), &states.concat()].concat();
    let secrets = secrets.chunks(16).collect();
    assert!(leaves_any(&secrets, &mut || _ = black_box(&mut [*MASTER; 40])), "the search is blind");
    // One message, a few, equal lengths and ragged ones each take their own path.
    for lens in [vec![64], vec![900; 3], vec![64; 40], vec![900; 40], [64, 900].repeat(20)] {
        let messages: Vec<_> = lens.iter().map(|&len| vec![1; len]).collect();
        let tags = &mut vec![Default::default(); lens.len()];
        for backend in Backend::available() {
            let work = &mut || Areion512Md::hmac_many_on(backend, MASTER, &messages, tags).unwrap();
            assert!(!leaves_any(&secrets, work), "{lens:?} on {backend:?}");
        }
    }
}

/// The secret values of each WOTS+ key in the top tree of 128f, which signing works on last.
fn top_chains(seed: &[u8; 48]) -> [Vec<[u8; 16]>; 8] {
    let haraka = haraka::Seeded::new(&seed[32..]);
    let hash = |address: [u32; 8], value: &[u8]| {
        let input = [address.map(u32::to_be_bytes).as_flattened(), value, &[0; 16]].concat();
        *haraka.haraka512(input[..].try_into().unwrap()).first_chunk().unwrap()
    };
    std::array::from_fn(|leaf| {
        let mut values: Vec<[u8; 16]> = vec![];
        for chain in 0..35 {
            values.push(hash([21, 0, 0, 0, 5, leaf as u32, chain, 0], &seed[..16]));
            for step in 0..14 {
                values
                    .push(hash([21, 0, 0, 0, 0, leaf as u32, chain, step], values.last().unwrap()));
            }
        }
        values
    })
}

#[test]
fn signing_leaves_no_value_of_a_chain() {
    use sphincs_haraka::{__internal::from_seed_on, Haraka128fSimple, Signer};
    let seed = &std::array::from_fn(|i| 3 * i as u8);
    let leaves = top_chains(seed);
    for backend in Backend::available() {
        let key = from_seed_on::<Haraka128fSimple>(backend, seed);
        let signature = key.sign(b"").to_bytes();
        let revealed: HashSet<_> = signature.chunks(16).collect();
        let is_used = |leaf: &&Vec<[u8; 16]>| leaf.iter().any(|it| revealed.contains(&it[..]));
        let (used, unused): (Vec<_>, Vec<_>) = leaves.iter().partition(is_used);
        assert_eq!(used.len(), 1, "these are not the key's chains");
        let secrets = unused.into_iter().flatten().map(|value| &value[..]).collect();
        assert!(!leaves_any(&secrets, &mut || _ = black_box(key.sign(b""))), "{backend:?}");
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
