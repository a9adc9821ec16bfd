//! Table 3 of Bos, Özen and Stam, and Rijndael-256 itself.

use super::hashes::enter;
use super::papers::{PAPER, beside_paper};
use crate::bounds::{CYCLE_PER_BYTE, ISSUE_LIMIT};
use crate::{Race, Suite, Target};
use aes_hashes::*;
use rijndael256::cipher::{BlockModeDecrypt, KeyIvInit, StreamCipher, array::Array};
use rijndael256::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit, Rijndael256};

const SIZE: usize = 4096;
const AES_CTR: &str = "AES-256 in CTR, of the crate aes";

/// `paper` is in cycles per byte, on a Core i5 650.
fn race<H: Digest>(name: &str, paper: f64) -> Race {
    beside_paper(name, SIZE, paper, |race| enter::<H>(race, "ours"))
}

pub fn table_3() -> Suite {
    Suite {
        name: "AES-based hashes, 4 KiB",
        races: vec![
            race::<AbreastDm>("AbreastDm", 11.21),
            race::<DaviesMeyer>("DaviesMeyer", 8.69),
            race::<Hirose>("Hirose", 9.82),
            race::<KnudsenPreneel>("KnudsenPreneel", 10.58),
            race::<LaneStar>("LaneStar", 11.71),
            race::<Lp231>("Lp231", 13.04),
            race::<Lp362>("Lp362", 12.09),
            race::<LuffaStar>("LuffaStar", 10.22),
            race::<Mdc2>("Mdc2", 10.0),
            race::<Mjh>("Mjh", 7.45),
            race::<MjhDouble>("MjhDouble", 4.82),
            race::<Qpb>("Qpb", 14.12),
            race::<Peyrin1>("Peyrin1", 15.09),
            race::<Peyrin2>("Peyrin2", 8.75),
            race::<ShrimptonStam>("ShrimptonStam", 12.39),
        ],
        targets: vec![Target { ours: "ours", against: ("the paper", &[PAPER]) }],
    }
}

pub fn rijndael() -> Suite {
    let race = |size| {
        let (mut race, cipher) = (Race::of_size(size), Rijndael256::new(&Default::default()));
        let inverse = cipher.clone();
        race.add("encryption", move |arena| {
            cipher.encrypt_blocks(Array::slice_as_chunks_mut(&mut arena[..size]).0)
        });
        race.add("decryption", move |arena| {
            inverse.decrypt_blocks(Array::slice_as_chunks_mut(&mut arena[..size]).0)
        });
        let (key, iv) = (&Default::default(), &Default::default());
        let mut cbc = cbc::Decryptor::<Rijndael256>::new(key, iv);
        race.add("CBC decryption", move |arena| {
            cbc.decrypt_blocks(Array::slice_as_chunks_mut(&mut arena[..size]).0)
        });
        let mut ctr = ctr::Ctr128BE::<Rijndael256>::new(key, iv);
        race.add("CTR", move |arena| ctr.apply_keystream(&mut arena[..size]));
        let mut aes = ctr::Ctr128BE::<aes::Aes256>::new(key, &Default::default());
        race.add(AES_CTR, move |arena| aes.apply_keystream(&mut arena[..size]));
        race.add_cycles(CYCLE_PER_BYTE, size as f64);
        race.add_issue_limit(28 * size / 32);
        race
    };
    let limit = |ours| Target { ours, against: ("the issue limit", &[ISSUE_LIMIT]) };
    Suite {
        name: "Rijndael-256",
        races: [32, 16384].map(race).into(),
        targets: vec![
            limit("encryption"),
            limit("decryption"),
            limit("CBC decryption"),
            Target { ours: "CTR", against: ("AES-256", &[AES_CTR]) },
        ],
    }
}
