//! The overlay covers the map exactly once.

use vitakiln::collision::Filter;
use vitakiln::draw::{Paint, Quad};
use vitakiln::overlay::MapView;
use vitakiln::{Buttons, Camera, Colour, Input, Pad, SCREEN, SCREEN_WIDTH, Vec2};
use vitakiln_bake::export;
use vitakiln_tests::{baked_map, frame};

#[test]
fn no_pixel_is_blended_twice_and_none_of_the_map_is_missed() {
    let bytes = super::foundry();
    let blob = bytes.open().unwrap();
    let triangles = export::triangles(blob.level.overlay(), blob.gpu);
    assert_eq!(triangles.area(), export::Map::read(&blob).unwrap().outlines.area());

    for camera in
        [MapView::new(&blob.level, Vec2::ZERO).camera, Camera { centre: Vec2::new(333.3, 401.7), zoom: 3.1 }]
    {
        let counted = triangles.iter().map(|[a, b, c]| {
            Quad::flat(
                [a, b, c, c].map(|steps| camera.to_screen(steps.as_vec2() / 32.0)),
                Colour([1, 0, 0, 0]),
            )
        });
        let counts = frame(&[], |list| list.quads(Paint::Colour, counted));
        assert_eq!(counts.iter().map(|count| count.0[0]).max(), Some(1));

        let drawn = frame(blob.gpu, |list| MapView { camera }.draw(&blob.level, list, Colour::WHITE));
        for (index, pixel) in drawn.iter().enumerate().step_by(7) {
            let centre = Vec2::new((index % SCREEN_WIDTH) as f32, (index / SCREEN_WIDTH) as f32) + 0.5;
            let solid = |nudge: Vec2| {
                blob.level.collision().map().contains(camera.to_level(centre + nudge * 0.02), Filter::ALL)
            };
            let is_drawn = *pixel != Colour::CLEAR;
            assert!([Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(solid).contains(&is_drawn), "at {centre}");
        }
    }
}

#[test]
fn alpha_is_full_on_the_outline_and_fades_through_the_vignette_to_the_fill() {
    let bytes = baked_map(
        r#"<objectgroup name="Collision"><object id="1" x="100" y="100" width="200" height="100"/></objectgroup>"#,
    );
    let blob = bytes.open().unwrap();
    let pixels =
        frame(blob.gpu, |list| MapView { camera: Camera::SCREEN }.draw(&blob.level, list, Colour::WHITE));
    let alphas: Vec<_> = pixels[150 * SCREEN_WIDTH..][99..110].iter().map(|pixel| pixel.0[3]).collect();
    assert_eq!((&alphas[..3], &alphas[9..]), (&[0, 255, 255][..], &[153, 153][..]));
    assert!(alphas[2..10].is_sorted_by(|outer, inner| outer > inner), "{alphas:?}");
}

#[test]
fn the_view_pans_and_zooms_within_the_level() {
    let bytes = super::foundry();
    let level = bytes.open().unwrap().level;
    let opened = MapView::new(&level, Vec2::ZERO);
    assert!(level.bounds().corners().iter().all(|&corner| opened.camera.view().contains(corner)));
    let after = |buttons, steps| {
        let (mut view, mut input) = (opened, Input::default());
        input.advance(Pad::holding(buttons));
        (0..steps).for_each(|_| view.steer(&level, &input));
        view.camera
    };
    assert!((1.9..2.2).contains(&(after(Buttons::R, 30).zoom / opened.camera.zoom)));
    assert_eq!(after(Buttons::L, 30), opened.camera);
    assert_eq!(after(Buttons::RIGHT | Buttons::UP, 600).centre, Vec2::new(level.bounds().max.x, 0.0));
}

#[test]
fn a_marker_that_is_out_of_view_waits_at_the_edge() {
    let view = MapView { camera: Camera::SCREEN };
    let pixels = frame(&[], |list| view.marker(list, Vec2::new(5000.0, SCREEN.y / 2.0), Colour::WHITE));
    assert_eq!(pixels[272 * SCREEN_WIDTH + 946], Colour::WHITE);
}
