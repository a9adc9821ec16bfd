//! What holds with default features.

#[path = "../../../tests/list.rs"]
mod list;

use areion::digest::block_api::{BlockSizeUser, EagerHash};
use areion::digest::zeroize::ZeroizeOnDrop;
use rocca::{AeadBatch, Packet};
use std::marker::PhantomData;
use std::process::Command;

fn short_datagrams<A: AeadBatch>() {
    let (cipher, nonce) = (A::new(&Default::default()), Default::default());
    let mut datagrams = [100, 10, 100, 2, 15, 100].map(|len| vec![7; len]);
    let packets =
        datagrams.iter_mut().map(|bytes| Packet::from_datagram(&cipher, &nonce, bytes, 4));
    let refused = A::encrypt_batch(packets).unwrap_err();
    assert_eq!((refused.first(), refused.count()), (1, 3));
    assert_eq!(datagrams[1], [7, 7, 7, 7, 0, 0, 0, 0, 0, 0]);
    assert_eq!(datagrams[3], [7, 7]);
    assert!(
        datagrams[0][4..20] != [7; 16]
            && datagrams[2] == datagrams[0]
            && datagrams[5] == datagrams[0]
    );
}

#[test]
fn a_short_datagram_leaves_no_plaintext_to_send() {
    short_datagrams::<rocca::RoccaS>();
    short_datagrams::<areion::Areion256Opp>();
}

/// `Hmac` and `Hkdf` need `EagerHash`, and `SimpleHmac` needs `BlockSizeUser`. An inherent constant wins
/// over that of a trait, but exists only where its bound holds.
#[test]
fn no_hash_with_a_block_of_16_bytes_fits_into_hmac() {
    struct Fits<H>(PhantomData<H>);
    trait No {
        const HMAC: bool = false;
        const SIMPLE_HMAC: bool = false;
    }
    impl<H> No for Fits<H> {}
    impl<H: EagerHash> Fits<H> {
        const HMAC: bool = true;
    }
    impl<H: BlockSizeUser> Fits<H> {
        const SIMPLE_HMAC: bool = true;
    }
    macro_rules! fits {
        ($($name:ident)*) => { [$([Fits::<aes_hashes::$name>::HMAC, Fits::<aes_hashes::$name>::SIMPLE_HMAC]),*] };
    }
    assert_eq!(fits!(AbreastDm Hirose Lp362 Mdc2 Mjh Qpb Peyrin1), [[false; 2]; 7]);
    assert_eq!(fits!(DaviesMeyer MjhDouble Peyrin2), [[true; 2]; 3]);
}

#[test]
fn each_crate_alone_wipes_and_asks_the_standard_library_about_the_cpu() {
    fn is_wiped<T: ZeroizeOnDrop>() {}
    each!(digest_many => is_wiped());
    each!(aes_hash => is_wiped());
    each!(swifftx => is_wiped());
    each!(rocca => is_wiped());
    each!(opp => is_wiped());
    each!(block_cipher => is_wiped());

    // In this program, one crate's features could hide that another lacks them.
    for folder in std::fs::read_dir("../../crates").unwrap() {
        let folder = folder.unwrap().path();
        let arguments = ["tree", "--edges=normal", "--prefix=none", "--format={p} [{f}]"];
        let tree =
            Command::new(env!("CARGO")).args(arguments).current_dir(&folder).output().unwrap();
        let tree = String::from_utf8(tree.stdout).unwrap();
        let has = |line: &str, feature| line.rsplit_once('[').unwrap().1.contains(feature);
        assert!(has(tree.lines().next().unwrap(), "zeroize"), "{folder:?}");
        let mut rounds = tree.lines().filter(|line| line.starts_with("aes-round "));
        assert!(rounds.all(|line| has(line, "std") && has(line, "zeroize")), "{folder:?}");
    }
}
