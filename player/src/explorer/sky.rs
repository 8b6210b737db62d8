//! What shows behind a 3D level.

use vitakiln::draw::{Paint, Quad};
use vitakiln::model::{Camera3, Lens};
use vitakiln::{Colour, DrawList, Full, Level, SCREEN, Vec2, Vec3, math};

use crate::hud;

const ZENITH: Colour = Colour::hex(0x4f86d0);
const HAZE: Colour = Colour::hex(0xd3e4f0);
const DEEP: Colour = Colour::hex(0x6f8399);
const STARS: u32 = 600;

/// Day, where down is one way everywhere. Where it is not there are stars, by which to see it turn.
pub(super) fn draw(level: &Level<'_>, list: &mut DrawList<'_>, camera: &Camera3) -> Result<(), Full> {
    list.background = hud::background(level);
    // The sky is too far away for the eye's place to matter.
    let Some(lens) = (Camera3 { eye: Vec3::ZERO, near: 0.01, ..*camera }).lens() else { return Ok(()) };
    match level.background() {
        Some(_) => Ok(()),
        None if level.gravity().is_constant() => day(list, &lens, camera, -level.gravity().constant()),
        None => list.quads(Paint::Colour, (0..STARS).filter_map(|star| self::star(&lens, star))),
    }
}

fn day(list: &mut DrawList<'_>, lens: &Lens, camera: &Camera3, up: Vec3) -> Result<(), Full> {
    let level_way = math::unit3(camera.forward - up * camera.forward.dot(up));
    let horizon = level_way.and_then(|way| lens.project(way)).map_or(0.0, |pixel| pixel.y);
    list.background = if horizon < SCREEN.y * 0.5 { DEEP } else { ZENITH };
    let band = |far: f32, colour| {
        let corners = [[0.0, horizon], [SCREEN.x, horizon], [SCREEN.x, horizon + far], [0.0, horizon + far]];
        let mut quad = Quad::flat(corners.map(Vec2::from), colour);
        quad.0[..2].iter_mut().for_each(|corner| corner.colour = HAZE);
        quad
    };
    list.quads(Paint::Colour, [band(-SCREEN.y * 0.6, ZENITH), band(SCREEN.y * 0.6, DEEP)])
}

fn star(lens: &Lens, number: u32) -> Option<Quad> {
    let way = math::scatter(number);
    // Those in the cube's corners would crowd together.
    (way.length_squared() < 1.0).then_some(())?;
    let (width, colour) =
        [(1.5, 0x56628a), (1.5, 0x8d9ac4), (2.0, 0xc9d4f5), (2.5, 0xffe9c4)][number as usize % 4];
    lens.dot(way, width, Colour::hex(colour))
}
