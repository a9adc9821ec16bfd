//! The keys of files, which the recipes draw themselves.

use crate::allocator::{learn_layout, watch};
use rocca::{aead::Generate, file::FileKey};
use std::hint::black_box;

fn moves() {
    let mut keys = vec![];
    (0..9).for_each(|_| keys.push(FileKey::generate()));
    let key: FileKey = *black_box(Box::new(keys[0].to_text().parse().unwrap()));
    let sealer = *black_box(Box::new(key.sealer(b"").unwrap()));
    let (mut parts, file) = (*black_box(Box::new(sealer.parts(0, 0).unwrap())), &mut [0; 88]);
    black_box(Box::new(parts.next().unwrap())).seal(&[], file).unwrap();
    let opener = *black_box(Box::new(key.opener(b"", file.first_chunk().unwrap(), 88).unwrap()));
    _ = black_box(opener.clone());
}

/// A task's padding takes along whatever lay on the stack.
#[tokio::main(flavor = "current_thread")]
async fn tasks() {
    let key = FileKey::generate();
    for len in [0, 100, 40_000, 300_000] {
        let sealed = std::io::Cursor::new(key.seal(b"", &vec![1; len]).unwrap());
        let mut reader = key.async_reader(b"", sealed).await.unwrap();
        let task =
            tokio::spawn(async move { tokio::io::copy(&mut reader, &mut tokio::io::sink()).await });
        assert_eq!(task.await.unwrap().unwrap(), len as u64);
    }
}

pub fn check() {
    let master: [u8; 32] = std::array::from_fn(|i| 77 + 5 * i as u8);
    let key = learn_layout(0, || FileKey::from_bytes(&master));
    learn_layout(1, || key.sealer(b"").unwrap());

    // It must learn the real keys, and see a copy of them.
    let mut sealed = vec![];
    let (needles, has_leaked) =
        watch(|| sealed = FileKey::from_bytes(&master).seal(b"", b"").unwrap());
    let (info, derived) =
        ([b"c2sp.org/chunked-encryption@v1+AEAD_ROCCA_S\0", &sealed[..24]], &mut [0; 32]);
    let hkdf = hkdf::Hkdf::<sha2::Sha512>::from_prk(&[master, [0; 32]].concat()).unwrap();
    hkdf.expand_multi_info(&info, derived).unwrap();
    let is_known =
        |key: &[u8]| key.windows(16).any(|piece| needles.iter().any(|known| known == piece));
    assert!(is_known(&master) && is_known(derived) && !has_leaked);
    assert!(watch(|| drop(black_box(FileKey::from_bytes(&master).as_bytes().to_vec()))).1);

    #[allow(clippy::redundant_closure_call)]
    let recipes: [(_, fn()); _] = include!(concat!(env!("OUT_DIR"), "/recipes.rs"));
    assert!(recipes.len() > 5);
    for (name, work) in recipes.into_iter().chain([("moves", moves as fn()), ("tasks", tasks)]) {
        let (needles, has_leaked) = watch(work);
        assert!(needles.len() > 4 && !has_leaked, "{name}");
    }
}
