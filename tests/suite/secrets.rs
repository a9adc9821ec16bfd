//! Dropping a value wipes its secrets; and `Debug` never shows them.

use aead::KeyInit;
use digest::{ExtendableOutput, Update, XofReader};
use harness::{Replay, each};
use rocca::{KeyIvInit, Rocca, StreamCipher};
use std::fmt::Debug;
use std::hint::black_box;
use std::io::Read;
use std::mem::MaybeUninit;
use std::os::fd::AsRawFd;
use zeroize::ZeroizeOnDrop;

const SECRETS: [u8; 4] = [0x11, 0x5a, 0x93, 0xee];

/// The bytes at `value`. They go through the kernel, since Rust may not read padding.
fn bytes_of<T>(value: &MaybeUninit<T>) -> Vec<u8> {
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut bytes = vec![0; size_of::<T>()];
    // SAFETY: the pointer covers the length, which is less than a pipe holds.
    let written = unsafe { libc::write(writer.as_raw_fd(), value.as_ptr().cast(), bytes.len()) };
    assert_eq!(written, bytes.len() as isize);
    reader.read_exact(&mut bytes).unwrap();
    bytes
}

/// Fills the stack below the caller, where padding will get its contents from.
#[inline(never)]
fn paint_stack(paint: u8) {
    black_box(&mut [paint; 64 * 1024]);
}

/// What `Debug` shows of a value, and its bytes before and after it is dropped.
#[inline(never)]
fn life_of<T: Debug>(make: &dyn Fn(u8) -> T, secret: u8) -> (String, [Vec<u8>; 2]) {
    let mut value = MaybeUninit::new(make(secret));
    // SAFETY: it is initialized.
    let shown = format!("{0:?} {0:#?}", unsafe { value.assume_init_ref() });
    let before = bytes_of(&value);
    // SAFETY: it is initialized, and not used again.
    unsafe { value.assume_init_drop() };
    (shown, [before, bytes_of(&value)])
}

/// The bytes of a value that depend on the secret, before and after its drop. Such a byte is the same
/// whenever the secret is, and differs otherwise. Each comes as its place, and its value for the last secret.
fn secret_places<T: Debug>(make: impl Fn(u8) -> T) -> [Vec<(usize, u8)>; 2] {
    // The low byte of a heap address takes few values, often in a cycle. With so many lives in no regular order,
    // it does not follow the secret by chance.
    const ORDERS: [[usize; 4]; 6] =
        [[0, 1, 2, 3], [3, 2, 1, 0], [1, 3, 0, 2], [1, 0, 3, 2], [2, 0, 1, 3], [0, 2, 3, 1]];
    let mut lives = SECRETS.map(|_| Vec::new());
    for (order, paint) in ORDERS.into_iter().zip([0, 0xff].into_iter().cycle()) {
        for which in order {
            paint_stack(paint);
            lives[which].push(life_of(&make, SECRETS[which]));
        }
    }
    let last = &lives[3][0];
    assert!(lives.iter().all(|same| same[0].0 == last.0), "Debug depends on the secret");
    [0, 1].map(|moment| {
        let depends = |&i: &usize| {
            let byte = |life: &(String, [Vec<u8>; 2])| life.1[moment][i];
            lives.iter().all(|same| same.iter().all(|life| byte(life) == byte(&same[0])))
                && lives.iter().any(|same| byte(&same[0]) != byte(last))
        };
        (0..size_of::<T>()).filter(depends).map(|i| (i, last.1[moment][i])).collect()
    })
}

/// After the drop, exactly `public` bytes may depend on the secret.
fn assert_wiped<T: ZeroizeOnDrop + Debug>(public: usize, make: impl Fn(u8) -> T) {
    let ([before, after], name) = (secret_places(make), std::any::type_name::<T>());
    assert!(before.len() >= public + 16, "{name} shows no secret to wipe");
    assert_eq!(after.len(), public, "{name} keeps a secret at {after:?}");
}

#[test]
#[should_panic = "keeps a secret at [(31, 238)]"]
fn one_unwiped_byte_is_found() {
    struct Careless([u8; 32]);
    impl ZeroizeOnDrop for Careless {}
    impl Drop for Careless {
        fn drop(&mut self) {
            zeroize::Zeroize::zeroize(&mut self.0[..31]);
        }
    }
    impl Debug for Careless {
        fn fmt(&self, _: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            Ok(())
        }
    }
    assert_wiped(0, |secret| Careless([secret; 32]));
}

fn keyed<C: KeyInit>(secret: u8) -> C {
    C::new_from_slice(&vec![secret; C::key_size()]).unwrap()
}

fn rocca<C: Rocca + ZeroizeOnDrop + Debug>() {
    assert_wiped(0, keyed::<C>);
    let encryptor = |secret| {
        let mut encryptor = rocca::Encryptor::new(&keyed::<C>(secret), &Default::default());
        encryptor.update_associated_data(&[secret; 31]).unwrap();
        encryptor
    };
    assert_wiped(0, encryptor);
    assert_wiped(0, |secret| {
        let mut encryptor = encryptor(secret).into_message();
        encryptor.encrypt(&mut [secret; 31]).unwrap();
        encryptor
    });
    let shown = |secret| {
        format!(
            "{:?}",
            rocca::Packet::new(
                &keyed::<C>(secret),
                &Default::default(),
                b"",
                &mut [secret; 9],
                &mut Default::default()
            )
        )
    };
    assert_eq!(shown(1), shown(2));
}

#[test]
fn ciphers() {
    fn cipher<C: KeyInit + ZeroizeOnDrop + Debug>() {
        assert_wiped(0, keyed::<C>);
    }
    each!(rocca => rocca());
    each!(opp => cipher());
    each!(block_cipher => cipher());
    assert_wiped(0, |secret| {
        rocca::stream::Segments::new(keyed::<rocca::RoccaS>(secret), &Default::default(), b"", 9)
            .unwrap()
    });
    assert_wiped(0, |secret| {
        let mut stream = rocca::RoccaSStream::new(&[secret; 32].into(), &Default::default());
        stream.apply_keystream(&mut [0; 5]);
        stream
    });
}

/// Their keys are on the heap, which `tools/integration` watches.
#[test]
fn a_move_of_a_files_key_copies_no_secret() {
    use rocca::file::{FileKey, HEADER_LEN, Sealer};
    fn key(secret: u8) -> FileKey {
        FileKey::from_bytes(&[secret; 32])
    }
    fn sealer(secret: u8) -> Sealer {
        key(secret).sealer_with_rng(b"", &mut Replay(&[0; 24])).unwrap()
    }
    /// The commitment in the header depends on the key, but is public. Padding may pick up pieces of it.
    fn assert_public<T: ZeroizeOnDrop + Debug>(make: impl Fn(u8) -> T) {
        let (name, header) = (std::any::type_name::<T>(), *sealer(SECRETS[3]).header());
        for places in secret_places(make) {
            for run in places.chunk_by(|a, b| a.0 + 1 == b.0) {
                let bytes: Vec<_> = run.iter().map(|place| place.1).collect();
                assert!(
                    header.windows(run.len()).any(|piece| piece == bytes),
                    "{name} has a secret at {run:?}"
                );
            }
        }
    }
    assert_public(key);
    assert_public(sealer);
    assert_public(|secret| sealer(secret).last_part(5).unwrap());
    assert_public(|secret| {
        key(secret).opener(b"", sealer(secret).header(), HEADER_LEN as u64 + 32).unwrap()
    });
}

#[test]
fn hashers() {
    fn hasher<H: digest::Digest + ZeroizeOnDrop + Debug>() {
        assert_wiped(0, |secret| H::new_with_prefix([secret; 255]));
    }
    each!(digest_many => hasher());
    each!(aes_hash => hasher());
    each!(swifftx => hasher());

    let xof = |secret| haraka::HarakaS::default().chain([secret; 255]);
    assert_wiped(0, xof);
    assert_wiped(0, |secret| {
        let mut reader = xof(secret).finalize_xof();
        reader.read(&mut [0; 3]);
        reader
    });
}

#[test]
fn signing_keys() {
    let key = |secret| {
        sphincs_haraka::SigningKey::<sphincs_haraka::Haraka128fSimple>::from_seed(
            &[[secret; 16], [secret; 16], [0; 16]].concat(),
        )
    };
    // The root is public.
    assert_wiped(16, |secret| key(secret).unwrap());
    assert_wiped(32, |secret| {
        let bytes = [&[secret; 32][..], &[0; 1024], &[secret; 32]].concat();
        sphincs_haraka::sphincs256::SigningKey::try_from(&bytes[..]).unwrap()
    });
}
