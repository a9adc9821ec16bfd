//! With `zeroize`, dropping a value wipes its secrets; and `Debug` never shows them.

use aead::KeyInit;
use digest::{ExtendableOutput, Update, XofReader};
use rocca::{KeyIvInit, Rocca, StreamCipher};
use std::fmt::Debug;
use std::mem::MaybeUninit;
use zeroize::ZeroizeOnDrop;

/// Builds a value from two different secrets. The bytes in which the results differ depend on the
/// secret, so after the drop only `public` of them may remain, and some padding.
fn assert_wiped<T: ZeroizeOnDrop + Debug>(public: usize, make: impl Fn(u8) -> T) {
    let mut values = [0x11, 0xee].map(|secret| MaybeUninit::new(make(secret)));
    let differences = |[a, b]: &[MaybeUninit<T>; 2]| {
        // SAFETY: the offset is within the value. A volatile read takes padding as it finds it.
        let byte = |value: &MaybeUninit<T>, i| unsafe {
            value.as_ptr().cast::<u8>().add(i).read_volatile()
        };
        (0..size_of::<T>()).filter(|&i| byte(a, i) != byte(b, i)).count()
    };
    let (name, allowed) = (std::any::type_name::<T>(), public + 15);
    assert!(differences(&values) > allowed, "{name} shows no secret to wipe");

    // SAFETY: both are initialized, and each is dropped once.
    let [a, b] = values.each_mut().map(|value| unsafe {
        let shown = format!("{0:?} {0:#?}", value.assume_init_ref());
        value.assume_init_drop();
        shown
    });
    assert_eq!(a, b, "Debug depends on the secret");
    assert!(differences(&values) <= allowed, "{name} keeps {} secret bytes", differences(&values));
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
    rocca::<rocca::RoccaS>();
    rocca::<rocca::RoccaS96>();
    rocca::<rocca::Rocca2023>();
    rocca::<rocca::Rocca2021>();
    assert_wiped(0, keyed::<areion::Areion256Opp>);
    assert_wiped(0, keyed::<areion::Areion512Opp>);
    assert_wiped(0, keyed::<rijndael256::Rijndael256>);
    assert_wiped(0, |secret| {
        let mut stream = rocca::RoccaSStream::new(&[secret; 32].into(), &Default::default());
        stream.apply_keystream(&mut [0; 5]);
        stream
    });
}

#[test]
fn hashers() {
    use aes_hashes::*;
    macro_rules! check {
        ($($hash:ty),*) => {$(assert_wiped(0, |secret| <$hash>::new_with_prefix([secret; 255]));)*};
    }
    check!(
        areion::Areion512Md,
        areion::Areion512MdLen32,
        haraka::Haraka512Md,
        simpira::Simpira512Md
    );
    check!(swifftx::Swifftx224, swifftx::Swifftx256, swifftx::Swifftx384, swifftx::Swifftx512);
    check!(AbreastDm, DaviesMeyer, Hirose, KnudsenPreneel, LaneStar, Lp231, Lp362, LuffaStar);
    check!(Mdc2, Mjh, MjhDouble, Qpb, Peyrin1, Peyrin2, ShrimptonStam);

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
}
