//! `finalize_many` and `hmac_many`, with every length of prefix and key up to three blocks.

use areion::DigestMany;
use harness::contracts::prefixed_batches;
use harness::{Shape, each};

fn every_prefix<H: DigestMany + hmac::EagerHash>() {
    let mut rng = fastrand::Rng::with_seed(1);
    let bytes: Vec<_> = (0..1000).map(|_| rng.u8(..)).collect();
    // Every place for the padding, enough of each count of blocks for a group, and a few long ones.
    let lengths = (0..66).chain([400, 401, 700]);
    let messages: Vec<_> = lengths.zip(100..).map(|(len, at)| &bytes[at..][..len]).collect();
    for len in 0..=96 {
        prefixed_batches::<H>(&bytes[..len], &messages, &Shape::default());
        prefixed_batches::<H>(&bytes[..len], &messages[len % 60..][..len % 4], &Shape::default());
    }
}

/// Messages of one length have their own kernels, for each count of registers and each kind of padding.
#[test]
fn equal_messages_agree_with_single_calls() {
    let mut rng = fastrand::Rng::with_seed(2);
    let bytes: Vec<_> = (0..1000).map(|_| rng.u8(..)).collect();
    let lengths = [0, 1, 23, 24, 27, 28, 31, 32, 55, 56, 64, 100, 128, 450];
    for (count, len) in (2..=35).chain([63, 64, 65, 70]).zip(lengths.into_iter().cycle()) {
        let messages: Vec<_> = bytes.windows(len + 1).take(count).map(|it| &it[1..]).collect();
        for prefix in [&bytes[..0], &bytes[500..532]] {
            prefixed_batches::<areion::Areion512Md>(prefix, &messages, &Shape::default());
            prefixed_batches::<areion::Areion512MdLen32>(prefix, &messages, &Shape::default());
        }
    }
}

#[test]
fn a_tag_equals_only_its_own_bytes() {
    let mut tags = [areion::HmacTag::default(); 2];
    areion::Areion512Md::hmac_many(b"key", &["a", "a"], &mut tags).unwrap();
    let (tag, bytes) = (tags[0], <[u8; 32]>::from(tags[1]));
    assert!(tag == tags[1] && tag == bytes && tag == *tags[1] && tag == bytes[..]);
    assert_eq!(std::collections::HashSet::from(tags).len(), 1);
    for i in 0..32 {
        let mut other = bytes;
        other[i] ^= 1;
        assert!(tag != other && tag != areion::HmacTag::from(other) && tag != bytes[..i]);
    }
    assert!(tag != [&bytes[..], &[0]].concat().as_slice());
}

mod slow {
    #[test]
    fn every_prefix_and_key_agrees_with_single_calls() {
        use super::{each, every_prefix};
        each!(digest_many => every_prefix());
    }
}
