//! Specks of light, which only decorate.

use vitakiln::math::scatter;
use vitakiln::{Colour, Full, STEP, Vec3};

use crate::canvas::{Canvas, Spot};

const MOTES: usize = 64;
/// Steps that one lasts.
const LIFE: u8 = 32;

#[derive(Clone, Copy, Debug, Default)]
struct Mote {
    position: Vec3,
    velocity: Vec3,
    colour: Colour,
    life: u8,
}

/// A ring, in which the newest take the places of the oldest.
#[derive(Clone, Debug)]
pub(crate) struct Motes {
    motes: [Mote; MOTES],
    made: u32,
}

impl Motes {
    pub fn new() -> Self {
        Self { motes: [Mote::default(); _], made: 0 }
    }

    /// Throws `count` from a point, at up to `speed` along each axis.
    pub fn burst(&mut self, position: Vec3, count: u32, speed: f32, colour: Colour) {
        for _ in 0..count {
            self.made = self.made.wrapping_add(1);
            let velocity = scatter(self.made) * speed;
            self.motes[self.made as usize % MOTES] = Mote { position, velocity, colour, life: LIFE };
        }
    }

    pub fn update(&mut self) {
        for mote in self.motes.iter_mut().filter(|mote| mote.life > 0) {
            mote.position += mote.velocity * STEP;
            mote.velocity *= 0.93;
            mote.life -= 1;
        }
    }

    /// `project` gives the spot of a ball that is a metre wide.
    pub fn draw(&self, canvas: &mut Canvas, project: impl Fn(Vec3) -> Option<Spot>) -> Result<(), Full> {
        for mote in self.motes.iter().filter(|mote| mote.life > 0) {
            if let Some(spot) = project(mote.position) {
                let size = 0.55 * f32::from(mote.life) / f32::from(LIFE);
                canvas.sprite("mote", spot.scaled(size), mote.colour.glow(), 0)?;
            }
        }
        Ok(())
    }
}
