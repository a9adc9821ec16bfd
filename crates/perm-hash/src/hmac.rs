//! HMAC of RFC 2104, as two batches that each follow a prefix of one block.

use crate::digest_many::{DigestManyOn, Messages, of_slice};
use crate::hmac_tag::HmacTag;
use aes_round::__internal::{BATCHES_PAY, Backend, Depth, WINDOW, clearing_stack};

/// How many inner digests are collected before the outer hash runs. A microcontroller holds just one.
const AT_ONCE: usize = if BATCHES_PAY { WINDOW } else { 1 };

pub(crate) fn hmac_many<H: DigestManyOn>(
    backend: Backend,
    key: &[u8],
    messages: Messages<'_, '_>,
    outputs: &mut [HmacTag],
) {
    // The kernels leave copies of the keyed state on the stack.
    if let [output] = outputs {
        *output = clearing_stack(Depth::Single, || {
            let [inner, outer] = keyed::<H>(backend, key);
            outer.chain_update(inner.chain_update(messages.get(0)).finalize()).finalize().into()
        });
    } else {
        clearing_stack(Depth::Batch, || both_hashes::<H>(backend, key, messages, outputs));
    }
}

/// The inner and the outer hasher, each of which has absorbed its padded key block.
fn keyed<H: DigestManyOn>(backend: Backend, key: &[u8]) -> [H; 2] {
    let (new, mut block) = (|| H::new().with_backend(backend), [0; 32]);
    match block.get_mut(..key.len()) {
        Some(start) => start.copy_from_slice(key),
        None => block = new().chain_update(key).finalize().0,
    }
    [0x36, 0x5c].map(|pad| new().chain_update(block.map(|byte| byte ^ pad)))
}

fn both_hashes<H: DigestManyOn>(
    backend: Backend,
    key: &[u8],
    messages: Messages<'_, '_>,
    outputs: &mut [HmacTag],
) {
    let [inner, outer] = keyed::<H>(backend, key);
    let (mut digests, mut tags) = ([[0; 32]; AT_ONCE], [[0; 32]; AT_ONCE]);
    for (first, outputs) in (0..).step_by(AT_ONCE).zip(outputs.chunks_mut(AT_ONCE)) {
        inner.finalize_each(
            Messages(&|range, window| messages.0(first + range.start..first + range.end, window)),
            &mut digests[..outputs.len()],
        );
        outer.finalize_each(Messages(&of_slice(&digests)), &mut tags[..outputs.len()]);
        outputs.iter_mut().zip(&tags).for_each(|(output, &tag)| *output = tag.into());
    }
}
