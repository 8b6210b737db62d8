//! The cases that decals are known to get wrong.

use glam::{Affine3A, Quat, Vec3, vec3};
use vitakiln::decal::{Kind, Mark, Patch, Projector, Refused, RingSize};
use vitakiln::model::Camera3;
use vitakiln::walker::Prop;
use vitakiln::{Colour, DrawList, Full, SCREEN_WIDTH, raster};
use vitakiln_bake::terrain::Soup;

use crate::scenes::{self, Scene, add_sheet};
use crate::{area, assert_near, block, built, cut, open, triangles, with_arena};

const MAGENTA: Colour = Colour::hex(0xff00ff);

#[test]
fn a_steep_face_fades_by_its_angle_and_a_steeper_is_left_alone() {
    for (degrees, alpha) in
        [(0.0, Some(255)), (59.0, Some(255)), (70.0, Some(132)), (81.0, None), (120.0, None)]
    {
        let (mut soup, turn) = (Soup::default(), Quat::from_rotation_x(f32::to_radians(degrees)));
        add_sheet(&mut soup, [1, 1], 0, |u, v| turn * vec3(u - 0.5, 0.0, v - 0.5));
        let blob = Scene::new("slope", soup).bake().0;
        let patch = cut(&open(&blob), &Projector::square(Vec3::ZERO, Vec3::NEG_Y, 4.0));
        assert_eq!(patch.corners().iter().map(|corner| corner.colour.0[3]).max(), alpha, "{degrees}");
    }
}

#[test]
fn nothing_on_the_far_side_of_a_thin_wall_is_marked() {
    let floor = block([-5.0, -1.0, -5.0], [5.0, 0.0, 5.0], "");
    let blob = built(
        &(floor
            + &block([-5.0, 0.0, -0.05], [5.0, 3.0, 0.0], "")
            + &block([-5.0, 0.0, -0.3], [5.0, 3.0, -0.25], "")),
    );
    let level = open(&blob);
    let head_on = cut(&level, &Projector::square(vec3(0.3, 1.5, 0.0), Vec3::NEG_Z, 1.0));
    assert_near(area(&head_on), 1.0);
    // The floor behind the wall faces this one, too.
    let slanting = cut(&level, &Projector::square(vec3(0.3, 0.1, 0.0), vec3(0.0, -1.0, -1.0), 1.0));
    assert_near(area(&slanting), 2f32.sqrt());
    assert!(triangles(&head_on).chain(triangles(&slanting)).flatten().all(|corner| corner.z > -1e-4));
}

#[test]
fn a_shadow_falls_on_a_ledge_a_prop_and_the_floor_but_not_through_them_or_on_glass() {
    let blob = built(
        &[
            block([-5.0, -1.0, -5.0], [5.0, 0.0, 5.0], ""),
            block([-5.0, 1.9, -5.0], [0.0, 2.0, 5.0], ""),
            block([0.25, 0.9, -5.0], [5.0, 1.0, 5.0], "material = 'glass'"),
            block([-1.0, 0.0, 0.0], [1.0, 0.1, 1.0], "group = 'lift'"),
            "[material.glass]\ndecals = false\n[group.lift]\nprop = true".into(),
        ]
        .concat(),
    );
    let level = open(&blob);
    let lift = level.nodes().props().next().unwrap().terrain_id().unwrap();
    let (props, mut patch) =
        ([Prop::new(lift, Affine3A::from_translation(Vec3::Y * 2.4))], Patch::<256>::new());
    patch
        .add(&level, &props, &Projector::shadow(Vec3::Y * 3.0, Vec3::NEG_Y, 1.0, 6.0), Kind::BLOB_SHADOW)
        .unwrap();
    for (height, expected) in [(2.5, 0.5), (2.0, 0.25), (1.0, 0.0), (0.0, 0.125)] {
        let there = triangles(&patch).filter(|corners| (corners[0].y - height).abs() < 1e-3);
        assert_near(there.map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum(), expected);
    }
}

#[test]
fn two_ledges_that_together_are_as_large_as_the_picture_still_hide_each_other() {
    let blob = built(&[1.0, 2.0].map(|y| block([-5.0, y, -5.0], [0.0, y + 0.1, 5.0], "")).concat());
    assert_near(area(&cut(&open(&blob), &Projector::shadow(Vec3::Y * 3.0, Vec3::NEG_Y, 1.0, 6.0))), 0.5);
}

#[test]
fn one_that_passes_through_marks_both_ledges() {
    let blob = built(&[1.0, 2.0].map(|y| block([-5.0, y, -5.0], [0.0, y + 0.1, 5.0], "")).concat());
    let shadow = Projector::shadow(Vec3::Y * 3.0, Vec3::NEG_Y, 1.0, 6.0);
    assert_near(area(&cut(&open(&blob), &shadow.passing_through())), 1.0);
}

#[test]
fn sheets_that_coincide_are_marked_once() {
    let mut soup = Soup::default();
    for (cells, turn) in [(3, 0.0), (5, 0.4), (4, 0.0)] {
        let turn = Quat::from_rotation_x(0.3) * Quat::from_rotation_y(turn);
        add_sheet(&mut soup, [cells; 2], 0, |u, v| turn * vec3(u - 0.5, 0.0, v - 0.5) * 4.0);
    }
    let blob = Scene::new("layers", soup).bake().0;
    let patch = cut(&open(&blob), &Projector::square(vec3(0.1, 0.0, 0.0), Vec3::NEG_Y, 2.0));
    assert_near(area(&patch), 4.0 / 0.3f32.cos());
}

#[test]
fn a_floor_is_cut_by_the_outline_of_what_is_over_it_and_not_by_each_triangle() {
    let mut soup = Soup::default();
    add_sheet(&mut soup, [1, 1], 0, |u, v| vec3(u - 0.1, 0.0, v - 0.5) * 50.0);
    add_sheet(&mut soup, [12, 12], 0, |u, v| vec3(u - 0.5, 0.3, v - 0.5));
    let blob = Scene::new("table", soup).bake().0;
    let patch = cut(&open(&blob), &Projector::square(Vec3::ZERO, Vec3::NEG_Y, 2.0));
    assert_near(area(&patch), 4.0);
    // Four strips round the table.
    assert!(triangles(&patch).filter(|corners| corners[0].y < 0.1).count() <= 4 * 3);
}

#[test]
fn a_target_with_more_vertices_than_16_bits_count_is_marked_in_the_right_place() {
    let mut soup = Soup::default();
    add_sheet(&mut soup, [33_000, 1], 0, |u, v| vec3(u * 3300.0, 0.0, v));
    let blob = Scene::new("strip", soup).bake().0;
    let level = open(&blob);
    assert!(level.terrains().map().vertices().len() > 65_536);
    for x in [1.0, 1650.0, 3299.0] {
        let patch = cut(&level, &Projector::square(vec3(x, 0.0, 0.5), Vec3::NEG_Y, 0.5));
        assert_near(area(&patch), 0.25);
        assert!(triangles(&patch).flatten().all(|corner| corner.abs_diff_eq(vec3(x, 0.0, 0.5), 0.251)));
    }
}

#[test]
fn a_decal_that_is_too_large_for_its_patch_leaves_it_as_it_was() {
    let blob = scenes::hills(3200).bake().0;
    let (level, mut patch) = (open(&blob), Patch::<64>::new());
    let over = |size| Projector::boxed(Vec3::ZERO, Vec3::NEG_Y, Vec3::X, vec3(size, size, 40.0));
    patch.add(&level, &[], &over(1.0), Kind::ATLAS).unwrap();
    with_arena(&[RingSize::new(256)], |arena| {
        let results = [9.0, 30.0].map(|size| arena.step().place(0, &level, &over(size), Kind::ATLAS));
        assert_eq!(results, [Ok(()), Err(Refused::TooLargeForPatch)]);
    });
    let before = patch.clone();
    assert_eq!(patch.add(&level, &[], &over(9.0), Kind::ATLAS), Err(Refused::TooLargeForPatch));
    assert_eq!(patch.add(&level, &[], &over(1.0), Kind::SPLAT), Err(Refused::NoKind));
    assert_eq!(patch.add(&level, &[], &over(-1.0), Kind::ATLAS), Err(Refused::Missed));
    assert_eq!((patch.corners(), patch.triangles()), (before.corners(), before.triangles()));
}

/// Which pixels of the screen's middle rows are nothing but magenta.
fn magenta(
    gpu: &[u8],
    list: &mut DrawList<'_>,
    draw: impl FnOnce(&mut DrawList<'_>) -> Result<(), Full>,
) -> Vec<bool> {
    draw(list).unwrap();
    let mut pixels = vec![Colour::CLEAR; 8 * SCREEN_WIDTH];
    raster::render_with_depth(list, gpu, 268, &mut pixels, &mut vec![0; 8 * SCREEN_WIDTH]);
    pixels.into_iter().map(|Colour([red, green, blue, _])| green < 8 && red.min(blue) > 100).collect()
}

#[test]
fn a_mark_shows_whole_from_any_distance_and_angle_and_not_through_its_wall() {
    let mut seen = 0;
    for far_out in [0.0, 3000.0] {
        let place = format!("[group.wall]\nposition = {:?}\nrotation = [3, 37, 11]\n", [far_out; 3]);
        let blob =
            built(&(block([-4000.0, -4000.0, -1.0], [4000.0, 4000.0, 0.0], "group = 'wall'") + &place));
        let (level, gpu) = (open(&blob), blob.open().unwrap().gpu);
        let turn =
            Quat::from_euler(glam::EulerRot::YXZ, 37f32.to_radians(), 3f32.to_radians(), 11f32.to_radians());
        let (normal, along, up) = (turn * Vec3::Z, turn * Vec3::X, turn * Vec3::Y);
        for (frame, distance) in
            [0.5, 2.0, 9.0, 50.0, 300.0, 2000.0].into_iter().cycle().take(144).enumerate()
        {
            let centre = Vec3::splat(far_out) + along * (frame as f32 * 0.37);
            let degrees = [90.0, 30.0, 8.0, 2.0, 0.7, -40.0f32][frame / 6 % 6];
            let away = along * degrees.to_radians().cos() + normal * degrees.to_radians().sin();
            let far = if frame % 4 == 0 { 5000.0 } else { f32::INFINITY };
            let camera = Camera3 { far, ..Camera3::new(centre + away * distance, -away, up) };
            let [alone, on_wall] = with_arena(&[RingSize::new(16)], |arena| {
                let mark = Mark::new(Kind::SPLAT).tinted(MAGENTA);
                arena.step().place(0, &level, &Projector::square(centre, -normal, distance), mark).unwrap();
                [false, true].map(|has_wall| {
                    let mut list = DrawList::new(&mut []);
                    list.set_arena(arena);
                    magenta(gpu, &mut list, |list| {
                        level.decals().draw(list, &camera, 0)?;
                        level.models().scenery().draw(
                            list,
                            &camera,
                            if has_wall { Colour::BLACK } else { Colour::CLEAR },
                        )
                    })
                })
            });
            let count = |pixels: &[bool]| pixels.iter().filter(|&&is_marked| is_marked).count();
            assert_eq!(count(&on_wall), count(&alone), "{distance} away at {degrees} degrees, {far_out} out");
            assert!(degrees > 0.0 || count(&on_wall) == 0);
            seen += usize::from(count(&alone) > 0);
        }
    }
    assert!(seen > 220, "{seen}");
}

#[test]
fn the_bias_does_not_bring_a_mark_through_what_stands_just_before_it() {
    let blob = built(
        &(block([-99.0, -99.0, -1.0], [99.0, 99.0, 0.0], "")
            + &block([-99.0, -99.0, 0.01], [0.0, 99.0, 0.1], "")),
    );
    let (level, gpu) = (open(&blob), blob.open().unwrap().gpu);
    let mut patch = Patch::<256>::new();
    let flat = Projector::boxed(Vec3::ZERO, Vec3::NEG_Z, Vec3::Y, vec3(9.0, 9.0, 0.01));
    patch.add(&level, &[], &flat, Mark::new(Kind::SPLAT).tinted(MAGENTA)).unwrap();
    for distance in [1.0, 5.0, 25.0] {
        let camera = Camera3::new(Vec3::Z * distance, Vec3::NEG_Z, Vec3::Y);
        let pixels = magenta(gpu, &mut DrawList::new(&mut [Default::default(); 64]), |list| {
            level.decals().draw_patch(list, &camera, &patch)?;
            level.models().scenery().draw(list, &camera, Colour::BLACK)
        });
        assert!(!pixels[..480].contains(&true) && pixels[481], "{distance}");
    }
}
