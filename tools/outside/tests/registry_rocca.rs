//! The registry's `rocca` crate is somebody else's Rocca-S: ours must agree with it.

use rocca::aead::{Aead, Payload};
use rocca::{KeyInit, RoccaS};

#[test]
fn rocca_s_agrees_on_random_inputs() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let (mut key, mut nonce) = ([0; 32], [0; 16]);
        let (mut aad, mut msg) = (vec![0; rng.usize(..200)], vec![0; rng.usize(..1200)]);
        for bytes in [&mut key[..], &mut nonce, &mut aad, &mut msg] {
            rng.fill(bytes);
        }
        let (ciphertext, tag) = registry_rocca::Rocca::new(&nonce, &key).encrypt(&msg, &aad);
        let theirs = [&ciphertext[..], &tag].concat();

        let (cipher, nonce, aad) = (RoccaS::new(&key.into()), &nonce.into(), &aad[..]);
        assert_eq!(cipher.encrypt(nonce, Payload { msg: &msg, aad }).unwrap(), theirs);
        assert_eq!(cipher.decrypt(nonce, Payload { msg: &theirs, aad }).unwrap(), msg);
    }
}
