//! Draws a 2D place, and its map.

use vitakiln::art::icon::{CIRCLE, L, LEFT_STICK, R};
use vitakiln::collision::Filter;
use vitakiln::decal::{self, Mark, Patch, Stamp};
use vitakiln::draw::{Paint, Quad};
use vitakiln::{Affine2, Camera, Colour, Full, Rect, Vec2, Vec3, math};

use super::body::Body;
use super::{Flat, machines};
use crate::canvas::{Canvas, DUSK, FIRE, ICE, NIGHT, Spot};
use crate::world::World;
use crate::{Kind, Thing, gun, hud};

/// The width of a sprite's frame, in metres.
const FRAME: f32 = 1.6;
/// How far below the hero its shadow fades out.
const SHADOW_REACH: f32 = 4.0;

impl Flat {
    /// `is_lit` is whether the hero shows.
    pub fn draw(&self, canvas: &mut Canvas, world: &World, is_lit: bool) -> Result<(), Full> {
        let (level, metre, zoom) = (canvas.level, self.body.metre, self.camera.zoom);
        let centre = self.camera.centre + math::scatter(world.steps).truncate() * (world.shake * metre);
        let camera = Camera { centre: (centre * zoom).round() / zoom, zoom };
        let spot =
            |point: Vec3| Spot { centre: camera.to_screen(point.truncate() * metre), width: metre * zoom };
        let milliseconds = world.steps.wrapping_mul(50) / 3;

        canvas.list.background = level.background().unwrap_or(NIGHT);
        level.art().draw(canvas.list, &camera, milliseconds)?;
        if self.is_cave {
            draw_depths(canvas, &camera)?;
            draw_chains(canvas, world, spot)?;
        }
        draw_gales(canvas, &camera, world.steps)?;
        draw_lasers(canvas, &camera, world)?;
        level.density().map_or(Ok(()), |cave| cave.draw(canvas.list, &camera))?;
        for ferry in level.props().iter() {
            ferry.draw(canvas.list, &camera, machines::place(&ferry, world.steps), milliseconds)?;
        }
        level.decals().draw(canvas.list, &camera, gun::MARKS)?;
        if is_lit {
            self.draw_shadow(canvas, &camera, world.steps)?;
        }
        let hero = spot(self.position());
        if self.is_cave {
            canvas.sprite("dark", Spot { width: 2200.0, ..hero }, NIGHT, 0)?;
        }

        let screen = Rect::SCREEN.grown(Vec2::splat(128.0));
        for (thing, is_done) in world.each() {
            let spot = spot(thing.position);
            if screen.contains(spot.centre) {
                draw_thing(canvas, thing, spot.scaled(FRAME), is_done, world.steps)?;
            }
        }
        if is_lit {
            self.draw_hero(canvas, hero.scaled(FRAME), world.steps)?;
            hud::draw_shield(canvas, world, hero)?;
        }
        self.gun.draw(canvas, |point| Some(spot(point)))?;
        world.motes.draw(canvas, |point| Some(spot(point)))
    }

    fn draw_shadow(&self, canvas: &mut Canvas, camera: &Camera, steps: u32) -> Result<(), Full> {
        let (level, Body { mover, metre, .. }) = (canvas.level, self.body);
        let reach = SHADOW_REACH * metre;
        let Some(hit) = level.collision().map().ray(mover.position, Vec2::Y, reach, Filter::ALL) else {
            return Ok(());
        };
        let mark =
            Mark::new(decal::Kind::BLOB_SHADOW).tinted(Colour::WHITE.faded(1.0 - hit.distance / reach));
        let mut patch: Patch = Patch::new();
        let _ =
            patch.add(level, &machines::ferries(level, steps), &Stamp::square(hit.point, 1.3 * metre), mark);
        level.decals().draw_patch(canvas.list, camera, &patch)
    }

    fn draw_hero(&self, canvas: &mut Canvas, spot: Spot, steps: u32) -> Result<(), Full> {
        let Body { mover, metre, facing, squash, .. } = self.body;
        let speed = mover.velocity.x / metre;
        let frame = match mover.ground {
            None => 5,
            Some(_) if speed.abs() > 1.0 => 1 + steps / 5 % 4,
            Some(_) => 0,
        };
        let stretch = Vec2::new((1.0 + squash) * if facing.x < 0.0 { -1.0 } else { 1.0 }, 1.0 - squash);
        let (spot, lean) = (spot.raised(-0.3 * squash), (speed * 0.02).clamp(-0.5, 0.5));
        let flame = spot.raised(0.42 * (1.0 - squash)).scaled(0.75);
        canvas.glow(flame.scaled(7.0), FIRE, 0.34 + 0.03 * math::scatter(steps / 4).x)?;
        canvas.posed("flame", flame, Affine2::from_angle(-2.0 * lean), Colour::WHITE, steps / 5)?;
        canvas.posed(
            "hero",
            spot,
            Affine2::from_angle(lean) * Affine2::from_scale(stretch),
            Colour::WHITE,
            frame,
        )
    }

    pub fn draw_map(&self, canvas: &mut Canvas, world: &World) -> Result<(), Full> {
        self.draw(canvas, world, true)?;
        canvas.veil(NIGHT, 0.82)?;
        self.map.draw(canvas.level, canvas.list, Colour::WHITE)?;
        let camera = &self.map.camera;
        draw_lasers(canvas, camera, world)?;
        for (thing, is_done) in world.each().filter(|(thing, _)| thing.kind != Kind::Moth) {
            let centre = camera.to_screen(thing.position.truncate() * self.body.metre);
            draw_thing(canvas, thing, Spot { centre, width: 28.0 }, is_done, 0)?;
        }
        self.map.marker(canvas.list, self.body.mover.position, FIRE)?;
        canvas.caption(format_args!("{LEFT_STICK} Pan    {L}{R} Zoom    {CIRCLE} Close"), hud::CAPTION, 1.0)
    }
}

/// The far wall of the cave, which repeats, and moves a third as fast as the near one.
fn draw_depths(canvas: &mut Canvas, camera: &Camera) -> Result<(), Full> {
    const SIDE: f32 = 1024.0;
    let tiles = camera.centre * (camera.zoom / (3.0 * SIDE));
    let first = ((tiles.floor() - tiles + 0.5) * SIDE).round();
    [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].into_iter().try_for_each(|tile| {
        canvas.sprite("depths", Spot { centre: first + tile * SIDE, width: SIDE }, Colour::WHITE, 0)
    })
}

/// What the cave's lamps hang by. The rock is drawn over their upper ends.
fn draw_chains(canvas: &mut Canvas, world: &World, spot: impl Fn(Vec3) -> Spot) -> Result<(), Full> {
    let chain = |lamp: &Thing| {
        let [low, high] = [1.0, 9.0].map(|height| spot(lamp.position - Vec3::Y * height).centre);
        Quad::line(low, high, 2.0, Colour::hex(0x8790b8))
    };
    canvas.list.quads(Paint::Colour, world.things.iter().filter(|thing| thing.kind == Kind::Lamp).map(chain))
}

fn draw_lasers(canvas: &mut Canvas, camera: &Camera, world: &World) -> Result<(), Full> {
    let fields =
        || canvas.level.lasers().near(camera.view()).map(|field| (machines::power(&field, world), field));
    for (power, field) in fields().filter(|(power, _)| *power > 0.0) {
        field.figure().draw(canvas.list, camera, Colour::WHITE.faded(power))?;
    }
    let mut live = fields().filter(|(power, _)| *power >= 1.0);
    live.try_for_each(|(_, field)| field.draw_sparks(canvas.list, camera, world.steps.wrapping_mul(50) / 3))
}

/// Streaks that run with the wind, and fade at the gale's edges.
fn draw_gales(canvas: &mut Canvas, camera: &Camera, steps: u32) -> Result<(), Full> {
    for gale in canvas.level.objects().near(camera.view()).filter(|object| object.class() == "gale") {
        let (Rect { min, max }, way) =
            (gale.bounds(), math::unit(machines::blowing(&gale)).unwrap_or(Vec2::X));
        let streak = |number| {
            let seed = math::scatter(number);
            let travelled = seed.truncate() + way * ((steps % 65_536) as f32 * (0.035 + 0.012 * seed.z));
            let share = travelled - travelled.floor();
            let head = camera.to_screen(min + (max - min) * share);
            let strength = 1.0 - (2.0 * share.dot(way.abs()) - 1.0).abs();
            Quad::line(head - way * 22.0, head + way * 22.0, 2.0, ICE.faded(0.8 * strength).glow())
        };
        canvas.list.quads(Paint::Colour, (0..64).map(streak))?;
    }
    Ok(())
}

fn draw_thing(canvas: &mut Canvas, thing: &Thing, spot: Spot, is_done: bool, steps: u32) -> Result<(), Full> {
    let bobbing = spot.raised(0.06 * math::sin((steps % 3770) as f32 * 0.07 + thing.id as f32));
    let (name, spot, light, frame) = match (thing.kind, is_done) {
        (Kind::Ember, false) => ("ember", bobbing, Some((FIRE, 1.3)), 0),
        (Kind::Tool(tool), false) => (tool.name(), bobbing.scaled(0.8), Some((ICE, 3.0)), 0),
        (Kind::Moth, false) => ("moth", bobbing, Some((DUSK, 1.8)), steps / 5),
        (Kind::Lamp, _) => {
            let name = if canvas.level.density().is_some() { "lantern" } else { "lamp" };
            (name, spot.raised(0.19), is_done.then_some((FIRE, 4.0)), is_done.into())
        }
        (Kind::Target, _) => ("target", spot, Some((if is_done { FIRE } else { ICE }, 2.2)), is_done.into()),
        (Kind::Exit, _) => ("exit", spot.scaled(2.0), Some((ICE, 2.0)), steps / 6),
        _ => return Ok(()),
    };
    light.map_or(Ok(()), |(colour, size)| canvas.glow(spot.scaled(size), colour, 0.45))?;
    canvas.sprite(name, spot, Colour::WHITE, frame)
}
