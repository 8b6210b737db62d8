//! Draws the 3D place, and the view of it from afar that is its map.

use vitakiln::art::icon::{CIRCLE, LEFT_STICK};
use vitakiln::decal::{self, Patch, Projector};
use vitakiln::model::Camera3;
use vitakiln::{Affine3A, Colour, Full, Vec3, math};

use super::{BODY, Planet, placed, scenery};
use crate::canvas::{Canvas, DUSK, FIRE, ICE, Spot};
use crate::world::{World, is_within};
use crate::{Kind, Thing, gun, hud};

/// How far from the hero things are drawn. Each is a draw call, and they shrink away over the last few metres.
const SIGHT: f32 = 27.0;

impl Planet {
    /// `is_lit` is whether the hero shows.
    pub fn draw(&self, canvas: &mut Canvas, world: &World, is_lit: bool) -> Result<(), Full> {
        let eye = self.camera.eye() + math::scatter(world.steps) * (0.5 * world.shake);
        let camera = Camera3::new(eye, self.camera.forward(), self.camera.up());
        let (level, Some(lens)) = (canvas.level, camera.lens()) else { return Ok(()) };
        let near = || world.each().filter(|(thing, _)| is_within(thing.position, self.position(), SIGHT));

        scenery::draw(canvas, &camera, 0.0)?;
        for (thing, is_done) in near() {
            self.draw_thing(canvas, &camera, thing, is_done, world.steps)?;
        }
        level.decals().draw(canvas.list, &camera, gun::MARKS)?;
        if is_lit {
            self.draw_hero(canvas, &camera, world.steps)?;
        }

        // Light is drawn over the scene, so each asks whether anything hides it.
        for (thing, is_done) in near() {
            let (colour, size, lift) = match (thing.kind, is_done) {
                (Kind::Ember, false) => (FIRE, 2.0, 0.0),
                (Kind::Moth, false) => (DUSK, 3.0, 0.0),
                (Kind::Target, false) => (ICE, 4.0, 0.0),
                (Kind::Target, true) => (FIRE, 6.0, 0.0),
                (Kind::Lamp, true) => (FIRE, 2.6, 2.7),
                _ => continue,
            };
            let point = placed(level, thing).transform_point3(Vec3::Y * lift);
            let Some((spot, way)) = scenery::spot(&lens, point).zip(math::unit3(point - eye)) else {
                continue;
            };
            if level.terrains().map().ray(eye, way, math::length3(point - eye)).is_none() {
                canvas.glow(spot.scaled(size * self.nearness(thing)), colour, 0.55)?;
            }
        }
        let wick = self.position() + self.walker.upright.up() * (0.85 - self.squash);
        let spots = scenery::spot(&lens, wick).zip(scenery::spot(&lens, self.position()));
        if let Some((flame, hero)) = spots.filter(|_| is_lit) {
            canvas.glow(flame.scaled(2.6).raised(0.12), FIRE, 0.3)?;
            canvas.sprite("flame", flame.scaled(1.2), Colour::WHITE, world.steps / 5)?;
            hud::draw_shield(canvas, world, hero)?;
        }
        self.gun.draw(canvas, |point| scenery::spot(&lens, point))?;
        world.motes.draw(canvas, |point| scenery::spot(&lens, point))
    }

    /// From 0 at the edge of sight to 1.
    fn nearness(&self, thing: &Thing) -> f32 {
        ((SIGHT - math::length3(thing.position - self.position())) / 4.0).min(1.0)
    }

    fn draw_thing(
        &self,
        canvas: &mut Canvas,
        camera: &Camera3,
        thing: &Thing,
        is_done: bool,
        steps: u32,
    ) -> Result<(), Full> {
        let time = (steps % 3770) as f32 * 0.05 + thing.id as f32;
        let spin = || Affine3A::from_rotation_y(time);
        let (name, pose, tint) = match (thing.kind, is_done) {
            (Kind::Ember, false) => ("ember", spin(), Colour::WHITE),
            (Kind::Storm, _) => ("storm", spin(), Colour::WHITE.faded(0.5)),
            (Kind::Target, _) => ("target", spin(), if is_done { FIRE } else { ICE }),
            (Kind::Moth, false) => {
                let beat = math::sin(time * 10.0);
                (
                    "moth",
                    Affine3A::from_scale(Vec3::new(1.0 - 0.3 * beat, 1.0 + 0.5 * beat, 1.0)),
                    Colour::WHITE,
                )
            }
            _ => return Ok(()),
        };
        let size = Affine3A::from_scale(Vec3::splat(self.nearness(thing)));
        draw_model(canvas, camera, name, placed(canvas.level, thing) * size * pose, tint)
    }

    fn draw_hero(&self, canvas: &mut Canvas, camera: &Camera3, steps: u32) -> Result<(), Full> {
        let Self { walker, squash, .. } = self;
        let (right, up, forward) = (walker.upright.right(), walker.upright.up(), walker.upright.forward());
        let pace = if walker.ground.is_some() { math::length3(walker.velocity) / BODY.speed } else { 0.0 };
        let sway = pace.min(1.0) * math::sin((steps % 3770) as f32 * 0.35);
        let place = Affine3A::from_cols(
            ((right - up * (0.1 * sway)) * (1.0 + squash)).into(),
            ((up + right * (0.1 * sway)) * (1.0 - squash)).into(),
            (-forward * (1.0 + squash)).into(),
            (walker.feet(&BODY) + up * (0.08 * sway.abs())).into(),
        );
        draw_model(canvas, camera, "hero", place, Colour::WHITE)?;

        let mut patch: Patch = Patch::new();
        let shadow = Projector::shadow(walker.position, walker.down, 1.5, 5.0);
        // Over a gap, the patch stays empty.
        let _ = patch.add(canvas.level, &[], &shadow, decal::Kind::BLOB_SHADOW);
        canvas.level.decals().draw_patch(canvas.list, camera, &patch)
    }

    pub fn draw_map(&self, canvas: &mut Canvas, world: &World) -> Result<(), Full> {
        let away = self.survey.up();
        let camera = Camera3 { near: 1.0, ..Camera3::new(away * 85.0, -away, self.survey.forward()) };
        scenery::draw(canvas, &camera, 0.0)?;
        let marks = world.each().filter_map(|(thing, is_done)| match (thing.kind, is_done) {
            (Kind::Ember, false) => Some(("ember", thing.position, 0)),
            (Kind::Lamp, _) => Some(("lamp", thing.position, is_done.into())),
            (Kind::Target, _) => Some(("target", thing.position, is_done.into())),
            _ => None,
        });
        let Some(lens) = camera.lens() else { return Ok(()) };
        for (name, point, frame) in marks.chain([("hero", self.position(), 0)]) {
            if let Some(centre) = lens.project(point) {
                canvas.sprite(name, Spot { centre, width: 34.0 }, Colour::WHITE, frame)?;
            }
        }
        canvas.caption(format_args!("{LEFT_STICK} Turn    {CIRCLE} Close"), hud::CAPTION, 1.0)
    }
}

/// The level keeps one prop for each model, out of sight, to be drawn wherever it is needed.
fn draw_model(
    canvas: &mut Canvas,
    camera: &Camera3,
    name: &str,
    place: Affine3A,
    tint: Colour,
) -> Result<(), Full> {
    let prop = canvas.level.nodes().props().find(|prop| prop.name() == name);
    prop.map_or(Ok(()), |prop| prop.model().draw_at(canvas.list, camera, place, tint))
}
