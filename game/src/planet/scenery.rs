//! The sky, the road and the planet, which the title shows too.

use vitakiln::draw::{Paint, Quad};
use vitakiln::model::{Camera3, Lens};
use vitakiln::{Affine2, Colour, Full, Rect, SCREEN, Vec3, math};

use crate::canvas::{CREAM, Canvas, FIRE, NIGHT, Spot};

const STARS: u32 = 420;
/// The ways to some clouds of light, and their colours.
const CLOUDS: [([f32; 3], u32); 6] = [
    ([-0.5, -0.3, -0.8], 0x4a2a78),
    ([-0.9, -0.2, 0.1], 0x174a66),
    ([0.8, 0.1, -0.5], 0x5c2452),
    ([0.3, -0.4, 0.85], 0x1c3f78),
    ([0.1, 0.95, 0.2], 0x3a2a70),
    ([0.2, -0.95, -0.1], 0x174a66),
];

/// `dawn` is from 0, while the beacon is dark, to 1.
pub(crate) fn draw(canvas: &mut Canvas, camera: &Camera3, dawn: f32) -> Result<(), Full> {
    let share = (255.0 * dawn) as u8;
    let mut sky = Quad::rect(Rect::SCREEN, Affine2::IDENTITY, NIGHT);
    let low = Colour::hex(0x1d1840).towards(Colour::hex(0x7a3a4a), share);
    sky.0.iter_mut().filter(|corner| corner.position.y > 0.0).for_each(|corner| corner.colour = low);
    canvas.list.quad(Paint::Colour, sky)?;
    // The sky is too far away for the eye's place to matter.
    if let Some(lens) = (Camera3 { eye: Vec3::ZERO, near: 0.01, ..*camera }).lens() {
        let forward = math::unit3(camera.forward).unwrap_or(Vec3::Z);
        for (way, colour) in CLOUDS {
            let strength = (2.0 * Vec3::from(way).dot(forward) - 0.6).min(1.0);
            if let Some(centre) = lens.project(way.into()).filter(|_| strength > 0.0) {
                canvas.glow(Spot { centre, width: 1200.0 }, Colour::hex(colour), strength)?;
            }
        }
        canvas.list.quads(Paint::Colour, (0..STARS).filter_map(|number| star(&lens, forward, number)))?;
    }
    let tint = Colour::hex(0xc4c8f0).towards(Colour::hex(0xfff4e0), share);
    canvas.level.models().scenery().draw(canvas.list, camera, tint)
}

fn star(lens: &Lens, forward: Vec3, number: u32) -> Option<Quad> {
    let way = Some(math::scatter(number)).filter(|way| way.dot(forward) > 0.3)?;
    let (width, colour) =
        [(1.5, 0x66729a), (1.5, 0x9daad4), (2.0, 0xc9d4f5), (2.5, 0xffe9c4)][number as usize % 4];
    lens.dot(way, width, Colour::hex(colour))
}

/// The beacon's fire, at `strength` from 0 to 1.
pub(crate) fn draw_beacon(
    canvas: &mut Canvas,
    camera: &Camera3,
    strength: f32,
    steps: u32,
) -> Result<(), Full> {
    let fire = canvas.level.nodes().named("fire").next().filter(|_| strength > 0.0);
    let Some(spot) = fire.and_then(|fire| spot(&camera.lens()?, fire.home().translation.into())) else {
        return Ok(());
    };
    canvas.glow(spot.scaled(110.0 * strength), FIRE, 0.45)?;
    canvas.glow(spot.scaled((16.0 + math::scatter(steps / 4).x) * strength), CREAM, 0.6)?;
    canvas.sprite("flame", spot.scaled(11.0 * strength).raised(0.2), Colour::WHITE, steps / 6)
}

/// Where a ball that is a metre wide shows.
pub(crate) fn spot(lens: &Lens, point: Vec3) -> Option<Spot> {
    // Pixels to a metre at a metre's distance, with the default field of view.
    const FOCUS: f32 = SCREEN.y * 0.866;
    Some(Spot { centre: lens.project(point)?, width: FOCUS / lens.0.apply(point).w.max(1.0) })
}
