//! Damaged blobs and wild floats.

use fastrand::Rng;
use glam::Vec3;
use vitakiln::gravity::{Gravity, GravityCursor};
use vitakiln_bake::gravity::Source;

use crate::scenes::{blob, in_cube, paths, spiral, tangle};

fn ask_wildly(gravity: &Gravity<'_>, rng: &mut Rng) -> usize {
    let wild = [0.0, 1e-42, 1e19, f32::MAX, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];
    let mut cursor = GravityCursor::NEW;
    let mut ask = |_| {
        let point =
            (in_cube(rng) * 20.0).map(|tame| wild.get(rng.clone().usize(..30)).copied().unwrap_or(tame));
        let pull = gravity.pull(&mut cursor, point);
        gravity.segments_near(point, point.x).count() + usize::from(pull.source.is_some())
    };
    (0..40).map(&mut ask).sum()
}

#[test]
fn damaged_blobs_and_wild_floats_neither_panic_nor_hang() {
    let rng = &mut Rng::with_seed(7);
    let mut field = paths([tangle(rng), vec![spiral(40)]].concat());
    field.sources.push(Source { priority: 1, range: 3.0, ..Source::point(Vec3::ZERO) });
    let (whole, _) = blob(&field);
    let mut answers = 0;
    for _ in 0..1500 {
        let mut bytes = whole.clone();
        for _ in 0..rng.usize(1..60) {
            let word = [rng.u32(..), rng.u32(..100), u32::MAX, f32::INFINITY.to_bits(), 0][rng.usize(..5)];
            let place = rng.usize(56..bytes.len() / 4) * 4;
            bytes[place..place + 4].copy_from_slice(&word.to_le_bytes());
        }
        bytes.seal();
        answers += bytes.open().map_or(0, |opened| ask_wildly(opened.level.gravity(), rng));
    }
    assert!(answers > 10_000, "most of the damaged blobs open");
}
