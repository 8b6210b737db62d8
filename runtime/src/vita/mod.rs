//! The Vita platform: the only code that calls the console. [`main!`](crate::main) is all that a game needs.
//!
//! What a game cannot go on without writes a line to the log when it fails, and ends the process. The kernel
//! then takes back all that the process held.

mod controls;
mod copy;
mod decals;
mod display;
mod file;
mod game;
mod gxm;
mod heap;
mod level;
mod log;
mod memory;
mod power;
mod saves;
mod segment;
mod software;
mod sound;
mod tape;
mod thread;

use core::arch::asm;

#[doc(hidden)]
pub use game::start;
#[doc(hidden)]
pub use heap::Allocator;
#[doc(hidden)]
pub use log::panicked;

use crate::DrawList;
use crate::decal::{Arena, RingSize};
use memory::Memory;
use segment::Segment;

/// Defines the entry point and the panic handler of a program that runs `$game`. Use [`main!`](crate::main).
#[doc(hidden)]
#[macro_export]
macro_rules! vita_main {
    ($game:ty) => {
        #[allow(unsafe_code)]
        const _: () = {
            #[unsafe(no_mangle)]
            extern "C" fn _start() -> ! {
                static mut GAME: ::core::mem::MaybeUninit<$game> = ::core::mem::MaybeUninit::uninit();
                let log = ::core::concat!("ux0:data/", ::core::env!("CARGO_PKG_NAME"), ".log\0");
                // SAFETY: The loader calls this once, nothing else can name `GAME`, and `log` ends in a zero.
                unsafe {
                    $crate::vita::start::<$game>((&raw mut GAME).cast(), ::core::env!("CARGO_PKG_NAME"), log)
                }
            }

            #[used]
            #[unsafe(no_mangle)]
            static KILN_FOOTPRINT: $crate::footprint::Footprint = $crate::footprint::of::<$game>();

            #[panic_handler]
            fn panic(panic: &::core::panic::PanicInfo<'_>) -> ! {
                $crate::vita::panicked(panic)
            }
        };
    };
}

/// The square root, correctly rounded, in one instruction.
#[inline]
pub fn sqrt(value: f32) -> f32 {
    let root;
    // SAFETY: It touches only its operands and the floating-point status flags.
    unsafe {
        asm!("vsqrt.f32 {}, {}", lateout(sreg) root, in(sreg) value, options(pure, nomem, nostack));
    }
    root
}

/// A way of putting draw lists on the screen.
trait Renderer {
    /// Memory for a level's GPU segment, where this renderer can draw from it.
    fn gpu_segment(&self, bytes: u32) -> Memory;

    /// Likewise for the vertices and triangles of rings of decals.
    fn decal_rings(&self, sizes: &[RingSize]) -> Memory;

    /// Counts a step, and waits for any frame that followed none of the last two.
    fn begin_step(&mut self) {}

    /// Has `describe` fill a list, and shows it. It blocks as needed to keep to one frame for each refresh.
    ///
    /// # Safety
    /// The segment's memory and the arena's came from this renderer, and live until [`finish`](Self::finish)
    /// has returned.
    unsafe fn frame(
        &mut self,
        segment: &Segment<'_>,
        arena: &Arena<'_>,
        describe: &mut dyn FnMut(&mut DrawList<'_>),
    );

    /// Waits until every frame so far has been drawn.
    fn finish(&mut self) {}
}
