//! Sealed files from memory to memory, with the salt, the key derivation and the header timed too.

use crate::rivals::{self, Cipher};
pub(super) use crate::whole_files::{CONTEXT, key};
use crate::whole_files::{open_range, seal_part};
use crate::{Race, Suite, Target};
use calls::sealer::Buffer;
use hkdf::Hkdf;
use rocca::aead::Generate;
use rocca::file::{CHUNK_LEN, HEADER_LEN};
use rocca::stream::Segments;
use rocca::{KeyInit, RoccaS};
use sha2::Sha512;
use std::hint::black_box;
use std::io::{Cursor, Read, Write};
use std::iter::once;
use std::sync::LazyLock;
use std::time::Duration;

const PARTS: &str = "a Part or a range";
const VECTORS: &str = "seal or open";
const CIPHERTEXT: &str = "ciphertext, read to its end";
const HKDF: &str = "HKDF alone, from a raw key";
const SEGMENTS: &str = "Segments";
const BLOCKING: &str = "encrypt or decrypt";
const TOKIO: &str = "the same through tokio";
pub(super) const AGE: &str = "age";

/// Takes the plaintext and room for the file, and returns the file's length.
trait Seal: Fn(&[u8], &mut [u8]) -> usize + Clone + 'static {}
impl<F: Fn(&[u8], &mut [u8]) -> usize + Clone + 'static> Seal for F {}

/// The races of sealing and of opening one size.
struct Both([Race; 2]);

impl Both {
    fn new(size: &str, len: usize) -> Self {
        Self(["seal", "open"].map(|way| Race::new(format!("{way} a file of {size}"), len)))
    }

    fn enter(&mut self, name: &str, seal: impl Seal, open: impl Fn(&[u8], &mut [u8]) + 'static) {
        let len = self.0[0].bytes;
        let (plaintext, mut sealed, mut opened) =
            (vec![7; len], vec![0; 2 * len + 999], vec![0; len]);
        let sealed_len = seal(&plaintext, &mut sealed);
        open(&sealed[..sealed_len], &mut opened);
        assert!(opened == plaintext, "{name} does not give the file back");

        let (start, room) = (len.next_multiple_of(4096), sealed.len());
        let sealing = move |arena: &mut [u8]| {
            let (plaintext, sealed) = arena.split_at_mut(start);
            seal(&plaintext[..len], &mut sealed[..room])
        };
        self.0[0].add(name, sealing.clone());
        // The header of `age` has a random length.
        let found = std::rc::Rc::new(std::cell::Cell::new(0));
        let sealed_len = found.clone();
        self.0[1].add(name, move |arena| {
            let (plaintext, sealed) = arena.split_at_mut(start);
            open(&sealed[..sealed_len.get()], &mut plaintext[..len]);
        });
        self.0[1].prepare_last(move |arena| found.set(sealing(arena)));
    }
}

/// `seal` and `open` return a new vector, so they are timed with its allocation and with no copy.
fn enter_vectors(both: &mut Both) {
    let len = both.0[0].bytes;
    both.0[0].add(VECTORS, move |arena| key().seal(CONTEXT, &arena[..len]).unwrap());
    let sealed = key().seal(CONTEXT, &vec![7; len]).unwrap();
    let sealed_len = sealed.len();
    both.0[1].add(VECTORS, move |arena| key().open(CONTEXT, &arena[..sealed_len]).unwrap());
    both.0[1].prepare_last(move |arena| arena[..sealed_len].copy_from_slice(&sealed));
}

fn enter_blocking(both: &mut Both) {
    let seal = |plaintext: &[u8], output: &mut [u8]| {
        let mut sink = Cursor::new(output);
        key().encrypt(CONTEXT, plaintext, &mut sink).unwrap();
        sink.position() as usize
    };
    both.enter(BLOCKING, seal, |sealed, output| {
        _ = key().decrypt(CONTEXT, sealed, output).unwrap()
    });
}

fn keyed_hkdf() -> Hkdf<Sha512> {
    Hkdf::from_prk(black_box(&[7; 64])).unwrap()
}

/// The work of the same format on a rival with a tag of 16 bytes. Its key and nonce are stand-ins,
/// which take as long as the real ones.
fn enter_rival(both: &mut Both, cipher: Cipher) {
    static KEYED: LazyLock<Hkdf<Sha512>> = LazyLock::new(keyed_hkdf);
    let derive = move |salt: &[u8]| {
        let mut derived = [0; 76];
        KEYED.expand_multi_info(&[&[0; 48], salt, CONTEXT], &mut derived).unwrap();
        ((cipher.new)(derived[0]), derived)
    };
    let seal = move |plaintext: &[u8], output: &mut [u8]| {
        let (salt, mut tag, mut at) = (<[u8; 24]>::generate(), [0; 32], HEADER_LEN);
        let (key, derived) = derive(&salt);
        output[..24].copy_from_slice(&salt);
        output[24..at].copy_from_slice(&derived[44..]);
        for k in 0..=plaintext.len() / CHUNK_LEN {
            let chunk = &plaintext[k * CHUNK_LEN..plaintext.len().min((k + 1) * CHUNK_LEN)];
            key.seal(Buffer::new(chunk, &mut output[at..][..chunk.len()]).unwrap(), &mut tag);
            at += chunk.len() + 16;
            output[at - 16..at].copy_from_slice(&tag[..16]);
        }
        at
    };
    both.enter(cipher.name, seal, move |sealed, mut output| {
        let ((key, derived), mut tag) = (derive(&sealed[..24]), [0; 32]);
        assert_eq!(sealed[24..HEADER_LEN], derived[44..]);
        for chunk in sealed[HEADER_LEN..].chunks(CHUNK_LEN + 16) {
            let (body, received) = chunk.split_at(chunk.len() - 16);
            tag[..16].copy_from_slice(received);
            let output = output.split_off_mut(..body.len()).unwrap();
            assert!(key.open(Buffer::new(body, output).unwrap(), &tag));
        }
    });
}

pub fn in_memory() -> Suite {
    let races = [("4 MiB", 4 << 20), ("100 B", 100)].into_iter().flat_map(|(size, len)| {
        let mut both = Both::new(size, len);
        enter_vectors(&mut both);
        both.enter(PARTS, seal_part, open_range);
        let stream =
            || Segments::new(RoccaS::new(&[7; 32].into()), &[1; 11].into(), b"", CHUNK_LEN);
        both.enter(
            SEGMENTS,
            move |plaintext, output| stream().unwrap().seal(0, true, plaintext, output).unwrap(),
            move |sealed, output| _ = stream().unwrap().open(0, true, sealed, output).unwrap(),
        );
        let mut ciphers = rivals::aeads_for_two_buffers();
        ciphers.retain(|rival| {
            [rivals::GCM_CRATES.1, rivals::CRATES_256.1].concat().contains(&rival.name)
        });
        ciphers.into_iter().for_each(|cipher| enter_rival(&mut both, cipher));
        if len > CHUNK_LEN {
            both.0.iter_mut().for_each(|race| race.warm_up_all(Duration::from_millis(2)));
        }
        both.0
    });
    let target = |against| Target { ours: PARTS, against };
    Suite {
        name: "Jobs: files in memory, against the same format on other ciphers",
        races: races.collect(),
        targets: vec![
            Target { ours: VECTORS, against: rivals::CRATES_256 },
            Target { ours: VECTORS, against: rivals::GCM_CRATES },
            target(rivals::CRATES_256),
            target(rivals::GCM_CRATES),
            target((SEGMENTS, &[SEGMENTS])),
        ],
    }
}

pub(super) fn block_on<T>(future: impl Future<Output = std::io::Result<T>>) -> T {
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(future).unwrap()
}

/// `age` gets one large write or read, which spares it the copy that `encrypt` and `decrypt` make.
fn enter_age(both: &mut Both) {
    let identity = age::pq::Identity::generate();
    let recipient = identity.to_public();
    let seal = move |plaintext: &[u8], output: &mut [u8]| {
        let encryptor = age::Encryptor::with_recipients(once(&recipient as _)).unwrap();
        let mut writer = encryptor.wrap_output(Cursor::new(output)).unwrap();
        writer.write_all(plaintext).unwrap();
        writer.finish().unwrap().position() as usize
    };
    both.enter(AGE, seal, move |sealed, output| {
        let decryptor = age::Decryptor::new_buffered(sealed).unwrap();
        let mut reader = decryptor.decrypt(once(&identity as _)).unwrap();
        reader.read_exact(output).unwrap();
        assert_eq!(reader.read(&mut [0]).unwrap(), 0);
    });
}

pub fn through_io() -> Suite {
    let mut both = Both::new("64 MiB", 64 << 20);
    enter_blocking(&mut both);
    let seal = |plaintext: &[u8], output: &mut [u8]| {
        let mut sink = Cursor::new(output);
        block_on(key().async_encrypt(CONTEXT, plaintext, &mut sink));
        sink.position() as usize
    };
    both.enter(TOKIO, seal, |sealed, output| {
        block_on(key().async_decrypt(CONTEXT, sealed, Cursor::new(output)));
    });
    let len = both.0[0].bytes;
    both.0[0].add(CIPHERTEXT, move |arena| {
        let (plaintext, sealed) = arena.split_at_mut(len);
        let (mut ciphertext, mut at) = (key().ciphertext(CONTEXT, &*plaintext).unwrap(), 0);
        while let count @ 1.. = ciphertext.read(&mut sealed[at..]).unwrap() {
            at += count;
        }
    });
    enter_age(&mut both);
    both.0.iter_mut().for_each(|race| race.take_turns_in_one_round_of(2));
    Suite {
        name: "Jobs: files from a source to a sink",
        races: both.0.into(),
        targets: vec![
            Target { ours: BLOCKING, against: (AGE, &[AGE]) },
            Target { ours: TOKIO, against: ("the blocking calls", &[BLOCKING]) },
            Target { ours: CIPHERTEXT, against: ("encrypt", &[BLOCKING]) },
        ],
    }
}

pub fn short() -> Suite {
    let mut both = Both::new("100 B", 100);
    enter_vectors(&mut both);
    enter_blocking(&mut both);
    both.0[1].add(HKDF, |arena| {
        let mut derived = [0; 80];
        keyed_hkdf().expand_multi_info(&[&[0; 44], &arena[..24], CONTEXT], &mut derived).unwrap();
        derived
    });
    let target = |ours, against| Target { ours, against };
    Suite {
        name: "Short files",
        races: both.0.into(),
        targets: vec![target(BLOCKING, (VECTORS, &[VECTORS])), target(VECTORS, (HKDF, &[HKDF]))],
    }
}
