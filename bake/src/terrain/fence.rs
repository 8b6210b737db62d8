//! Eight planes round a shadow, which rule out most boxes and triangles at a glance.
//!
//! It works in single precision, with a margin for that, and its loops become vector code.

use std::array::from_fn;

use glam::Vec3;
use vitakiln::math::{max, min};
use vitakiln::terrain::format::Node;

/// Along each of the floor's edges, across each of its corners, under it, and over the shadow.
const PLANES: usize = 8;
const TOP: usize = PLANES - 1;
/// More than the rounding of a distance from a plane, as a share of the coordinates that it is made of.
const ROUNDING: f32 = 1e-6;

/// A number for each of four boxes or triangles.
type Lanes = [f32; 4];

/// Triangles, laid out so that any four in a row load at once: by corner, then axis, then triangle.
pub(super) struct Columns([[Vec<f32>; 3]; 3]);

impl Columns {
    pub fn new(triangles: impl ExactSizeIterator<Item = [Vec3; 3]>) -> Self {
        let mut columns = from_fn(|_| from_fn(|_| vec![0.0; triangles.len() + 3]));
        for (index, corners) in triangles.enumerate() {
            for ([x, y, z], corner) in columns.iter_mut().zip(corners) {
                [x[index], y[index], z[index]] = corner.into();
            }
        }
        Self(columns)
    }

    #[inline]
    pub fn corners(&self, triangle: usize) -> [Vec3; 3] {
        from_fn(|corner| Vec3::from(from_fn(|axis| self.0[corner][axis][triangle])))
    }
}

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Plane {
    /// By axis, and the same in each lane. It is no longer than 1.
    normal: [Lanes; 3],
    /// How far the shadow goes along the normal.
    limit: Lanes,
    /// By axis, which side of a box goes least far.
    sides: [bool; 3],
}

impl Plane {
    #[inline(always)]
    fn along(&self, [x, y, z]: [&Lanes; 3]) -> Lanes {
        from_fn(|lane| {
            self.normal[0][lane] * x[lane] + self.normal[1][lane] * y[lane] + self.normal[2][lane] * z[lane]
        })
    }
}

/// What is wholly beyond any one of the planes is not in the shadow.
pub(super) struct Fence {
    /// Everything is measured from here.
    origin: Vec3,
    planes: [Plane; PLANES],
    /// How far up the floor goes.
    top: f32,
}

impl Fence {
    /// Round the endless shadow of `floor`, which is measured from `origin` and is anticlockwise about its
    /// `normal`. The cone's middle is `up`, and `sine` is that of the angle from there to its side.
    #[inline]
    pub fn new(origin: Vec3, floor: [Vec3; 3], normal: Vec3, up: Vec3, sine: f32) -> Self {
        let unit = |line: Vec3| line * (1.0 / line.length_squared().sqrt());
        let [first, second, third] = from_fn(|corner| unit(floor[(corner + 1) % 3] - floor[corner]));
        let lines = [first, second, third, first + second, second + third, third + first, first, first];
        let lines: [[f32; PLANES]; 3] = from_fn(|axis| from_fn(|plane| lines[plane][axis]));
        let (mut normals, sine) = ([[0.0; PLANES]; 3], sine * 1.001);
        for plane in 0..PLANES {
            // The plane that holds the line and touches the cone. If there is none, it shuts nothing out.
            let line = unit(Vec3::from(from_fn(|axis| lines[axis][plane])));
            let (outwards, upwards) = (line.cross(up), up - line * line.dot(up));
            let side = outwards * (outwards.length_squared() - sine * sine).sqrt() - upwards * sine;
            let is_sound = side.length_squared() < 2.0;
            (0..3).for_each(|axis| normals[axis][plane] = if is_sound { side[axis] } else { 0.0 });
        }
        for (axis, normals) in normals.iter_mut().enumerate() {
            (normals[TOP - 1], normals[TOP]) = (-normal[axis], up[axis]);
        }
        let margin = (floor[0].abs() + floor[1].abs() + floor[2].abs()).element_sum() * ROUNDING;
        let mut limits: [f32; PLANES] = from_fn(|plane| {
            let along = |corner: usize| Vec3::from(from_fn(|axis| normals[axis][plane])).dot(floor[corner]);
            max(max(along(0), along(1)), along(2)) + margin
        });
        let top = std::mem::replace(&mut limits[TOP], f32::INFINITY);
        let plane = |plane: usize| Plane {
            normal: from_fn(|axis| [normals[axis][plane]; 4]),
            limit: [limits[plane]; 4],
            sides: from_fn(|axis| normals[axis][plane] < 0.0),
        };
        Self { origin, planes: from_fn(plane), top }
    }

    /// Leaves out what no way up that is shorter than `height` reaches.
    pub fn lower_to(&mut self, height: f32) {
        self.planes[TOP].limit = [self.top + height * (1.0 + ROUNDING); 4];
    }

    /// A bit for each of four triangles, from `first` on, that may be in the shadow.
    #[inline(always)]
    pub fn admits_triangles(&self, triangles: &Columns, first: usize) -> u32 {
        let (mut corners, mut sizes) = ([[[0.0; 4]; 3]; 3], [0.0; 4]);
        for (corner, columns) in corners.iter_mut().zip(&triangles.0) {
            for axis in 0..3 {
                let column = &columns[axis][first..][..4];
                corner[axis] = from_fn(|lane| column[lane] - self.origin[axis]);
                sizes = from_fn(|lane| sizes[lane] + corner[axis][lane].abs());
            }
        }
        self.admits(from_fn(|lane| sizes[lane] * ROUNDING), |plane| {
            let [first, second, third] = from_fn(|corner| plane.along(corners[corner].each_ref()));
            from_fn(|lane| min(min(first[lane], second[lane]), third[lane]))
        })
    }

    /// A bit for each box of `node` that may be in the shadow.
    #[inline(always)]
    pub fn admits_boxes(&self, node: &Node) -> u32 {
        let sides: [[Lanes; 2]; 3] =
            from_fn(|axis| from_fn(|side| from_fn(|slot| node.sides[axis][side][slot] - self.origin[axis])));
        let size = |slot: usize| {
            sides.iter().map(|[least, greatest]| max(-least[slot], greatest[slot])).sum::<f32>()
        };
        self.admits(from_fn(|slot| size(slot) * ROUNDING), |plane| {
            plane.along(from_fn(|axis| &sides[axis][usize::from(plane.sides[axis])]))
        })
    }

    /// A bit for each of four things whose `least` distances along the normals are all within its margin of the limits.
    #[inline(always)]
    fn admits(&self, margins: Lanes, least: impl Fn(&Plane) -> Lanes) -> u32 {
        let mut excess = [f32::MIN; 4];
        for plane in &self.planes {
            let least = least(plane);
            excess = from_fn(|lane| max(least[lane] - plane.limit[lane], excess[lane]));
        }
        // Unless the four are made to exist side by side, the compiler packs its vectors the slow way.
        let room: Lanes = std::hint::black_box(from_fn(|lane| margins[lane] - excess[lane]));
        (0..4).map(|lane| u32::from(room[lane] >= 0.0) << lane).sum()
    }
}
