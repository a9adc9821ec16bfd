//! Ordering a batch of ragged items, so that those of like lengths meet.

/// How many items are ordered at a time. A bound keeps the total work linear.
pub const WINDOW: usize = 64;

/// The indices below `count`, which is at most [`WINDOW`], by falling `cost`.
#[inline]
pub fn longest_first(count: usize, cost: impl Fn(usize) -> usize) -> [u8; WINDOW] {
    const COUNTING: [u8; WINDOW] = {
        let (mut indices, mut i) = ([0; WINDOW], 0);
        while i < WINDOW {
            (indices[i], i) = (i as u8, i + 1);
        }
        indices
    };
    if (0..count).map(&cost).is_sorted_by(|a, b| a >= b) {
        return COUNTING;
    }
    // The index makes the keys distinct. Costs too large for them count as equal.
    let mut keys = [0; WINDOW];
    for i in 0..count {
        keys[i] = (cost(i).min(0x7f_ffff) << 8 | i) as i32;
    }
    by_rank(&keys, count)
}

/// Counts the larger keys for each one. That is quadratic, but it has no branch to mispredict, and
/// the compiler compares several keys at a time.
fn by_rank(keys: &[i32; WINDOW], count: usize) -> [u8; WINDOW] {
    let mut order = [0; WINDOW];
    for (first, some) in (0..count).step_by(16).zip(keys.as_chunks::<16>().0) {
        let mut ranks = [0_u32; 16];
        for other in &keys[..count] {
            for i in 0..16 {
                ranks[i] += u32::from(*other > some[i]);
            }
        }
        for (index, rank) in (first..count).zip(ranks) {
            order[rank as usize] = index as u8;
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_index_appears_once_by_falling_cost() {
        let costs: [fn(usize) -> usize; 3] =
            [|i| i * 37 % 11, |i| 100 - i, |i| if i % 5 == 3 { usize::MAX } else { i }];
        for (cost, count) in costs.iter().flat_map(|cost| (0..=WINDOW).map(move |n| (cost, n))) {
            let order = &longest_first(count, cost)[..count];
            assert!(order.is_sorted_by(|&a, &b| cost(a.into()) >= cost(b.into())));
            assert!((0..count as u8).all(|index| order.contains(&index)));
        }
    }
}
