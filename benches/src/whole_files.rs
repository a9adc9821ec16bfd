//! Sealing and opening a whole file from one slice to another.

use rocca::file::FileKey;
use std::sync::LazyLock;

pub const CONTEXT: &[u8] = b"backup";

/// A name, whether the call opens, and the call.
type Call = (&'static str, bool, fn(&[u8], &mut [u8]));

pub const FILE_CALLS: [Call; 4] = [
    ("Opener::open", true, open_range),
    ("Part::seal", false, |from, to| _ = seal_part(from, to)),
    ("encrypt", false, |from, to| _ = key().encrypt(CONTEXT, from, to).unwrap()),
    ("decrypt", true, |from, to| _ = key().decrypt(CONTEXT, from, to).unwrap()),
];

/// Set up once, as the rivals' is.
pub fn key() -> &'static FileKey {
    static KEY: LazyLock<FileKey> = LazyLock::new(|| FileKey::from_bytes(&[7; 32]));
    &KEY
}

/// What a call takes for a file of `len` bytes. It frees nothing, which would change how glibc treats the call.
pub fn input_of(opens: bool, len: usize) -> &'static [u8] {
    let input = vec![1; rocca::file::sealed_len(len as u64).unwrap() as usize].leak();
    if !opens {
        return &input[..len];
    }
    static PLAINTEXT: LazyLock<Vec<u8>> = LazyLock::new(|| vec![0; 64 << 20]);
    seal_part(&PLAINTEXT[..len], input);
    input
}

pub fn seal_part(plaintext: &[u8], output: &mut [u8]) -> usize {
    let parts = key().sealer(CONTEXT).unwrap().parts(plaintext.len() as u64, usize::MAX);
    parts.unwrap().next().unwrap().seal(plaintext, output).unwrap()
}

pub fn open_range(sealed: &[u8], output: &mut [u8]) {
    let (header, body) = sealed.split_first_chunk().unwrap();
    let opener = key().opener(CONTEXT, header, sealed.len() as u64).unwrap();
    opener.open(0..u64::MAX, body, output).unwrap();
}
