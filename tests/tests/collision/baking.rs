//! What the bake makes of shapes: chains, sizes and refusals.

use glam::{Affine2, DVec2, IVec2, Vec2, dvec2, vec2};
use vitakiln::Rect;
use vitakiln::collision::ColliderId;
use vitakiln_bake::collision::Part;

use crate::cases::ALL;
use crate::stage::{Group, bake, bake_with};

#[test]
fn chains_run_in_order_and_edges_know_their_neighbours() {
    let frame = Group::solid().block(0.0, 0.0, 30.0, 10.0).block_of(1, [0.0, 20.0, 30.0, 30.0]);
    let frame = frame.block(0.0, 10.0, 10.0, 20.0).block(20.0, 10.0, 30.0, 20.0);
    let lines =
        Group::on("rails").line(&[(60.0, 5.0), (70.0, 0.0)]).line(&[(50.0, 0.0), (50.0, 0.0), (60.0, 5.0)]);
    let lines = lines.line(&[(80.0, 0.0), (90.0, 0.0)]).line(&[(90.0, 0.0), (85.0, 9.0), (80.0, 0.0)]);
    let blob = bake(&[&[frame, lines.line(&[(1.0, 1.0), (1.001, 1.0)])]]);
    let level = blob.open().unwrap().level;
    let (collision, map) = (level.collision(), level.collision().map());

    let shapes: Vec<_> =
        map.chains().map(|chain| (chain.is_outline(), chain.is_closed(), chain.edges().len())).collect();
    assert_eq!(shapes, [(true, true, 6), (true, true, 4), (false, false, 2), (false, true, 3)]);
    let rail = map.chains().nth(2).unwrap();
    assert_eq!(rail.points().collect::<Vec<_>>(), [vec2(50.0, 0.0), vec2(60.0, 5.0), vec2(70.0, 0.0)]);
    assert_eq!(collision.layer_name(rail.layer()), "rails");
    for chain in map.chains() {
        let ids: Vec<_> = chain.edges().map(|edge| edge.id()).collect();
        for (index, edge) in chain.edges().enumerate() {
            let next = ids.get(index + 1).or(ids.first().filter(|_| chain.is_closed()));
            assert_eq!(edge.next().map(|next| next.id()), next.copied());
            assert!(
                edge.next().is_none_or(
                    |next| next.start() == edge.end() && next.previous().unwrap().id() == edge.id()
                )
            );
            assert_eq!(edge.previous().is_some(), index > 0 || chain.is_closed());
            assert!(edge.chain().points().eq(chain.points()));
        }
    }
    let material = |y| map.ray(vec2(-5.0, y), Vec2::X, 9.0, ALL).map(|hit| hit.material);
    assert_eq!([material(15.0), material(25.0)], [collision.material("stone"), collision.material("ice")]);
    assert_eq!(collision.material_name(material(25.0).unwrap()), "ice");
    assert_eq!((collision.layer("lava"), collision.material("lava")), (None, None));
}

#[test]
fn a_prop_is_small_and_is_measured_from_its_origin() {
    let door = Group::solid().block(1000.0, 2000.0, 1016.0, 2048.0);
    let with_doors = |count| {
        bake_with(|writer, colliders| {
            for _ in 0..count {
                colliders.add(writer, &[door.part()], dvec2(1000.0, 2048.0)).unwrap();
            }
        })
    };
    let blob = with_doors(101);
    assert!(blob.len() - with_doors(1).len() <= 100 * 84);
    let level = blob.open().unwrap().level;
    let door = level.collision().collider(ColliderId(100));
    assert_eq!(door.bounds(), Some(Rect { min: vec2(0.0, -48.0), max: vec2(16.0, 0.0) }));
    assert!(door.contains(vec2(0.0, -9.0), ALL));
    assert!(!door.at(Affine2::from_scale(Vec2::Y)).contains(vec2(0.0, -9.0), ALL));
    assert_eq!(level.collision().collider(ColliderId::NONE).bounds(), None);
}

#[test]
fn the_index_stays_in_proportion_on_awkward_levels() {
    let sliver = |from: IVec2, to: IVec2| vec![(from, 0), (to, 0), (to + IVec2::Y, 0)];
    let comb =
        (0..3000).map(|row| sliver(IVec2::new(0, row * 4), IVec2::new(9_000_000, 9_000_000 + row * 4)));
    let fan = (0..3000).map(|row| sliver(IVec2::ZERO, IVec2::new(9_000_000, row * 3000)));
    let specks = (0..3000)
        .map(|row| IVec2::splat(row % 24 * 4 + (1 << (row / 125))))
        .map(|at| sliver(at, at + IVec2::X));
    for rings in [comb.collect::<Vec<_>>(), fan.collect(), specks.collect()] {
        let part = Part { layer: "solid", one_way: false, rings, surfaces: &[] };
        let blob = bake_with(|writer, colliders| {
            colliders.add(writer, &[part], DVec2::ZERO).unwrap();
        });
        assert!(blob.open().is_ok() && blob.len() < 9000 * 100, "{blob:?}");
    }
}

#[test]
fn limits_are_refused_by_name() {
    bake_with(|writer, colliders| {
        let names: Vec<_> = (0..33).map(|index| format!("layer {index}")).collect();
        let parts: Vec<_> = names
            .iter()
            .map(|layer| Part { layer, one_way: false, rings: Vec::new(), surfaces: &[] })
            .collect();
        let error = colliders.add(writer, &parts, DVec2::ZERO).unwrap_err();
        assert_eq!(error.problem, "collision layer \"layer 32\" is one too many: the limit is 32");
        let far = Group::on("layer 0").block(500_000.0, 0.0, 500_016.0, 16.0);
        let error = colliders.add(writer, &[far.part()], dvec2(-500_000.0, 0.0)).unwrap_err().to_string();
        assert!(
            error.contains("layer 0") && error.contains("1000000") && error.contains("524288"),
            "{error}"
        );
    });
}
