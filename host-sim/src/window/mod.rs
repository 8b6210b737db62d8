//! Plays in a window, at the console's pace.

mod display;
mod gamepad;
mod keys;
mod mouse;
mod status;

use std::time::{Duration, Instant};

use display::{Display, window_error};
use gamepad::Gamepad;
pub use keys::KEYS;
use keys::Keyboard;
use mouse::Mouse;
use status::Status;
use vitakiln::{Clock, Game, Pad, STEP};
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::WindowId;

use crate::{Error, Overlay, Reloader, Simulator};

/// Plays until the game quits, the window is closed or Escape is pressed.
pub fn play<G: Game>(simulator: &mut Simulator<G>, title: &str) -> Result<(), Error> {
    let events = EventLoop::new().map_err(window_error)?;
    let mut player = Player {
        simulator,
        title,
        display: None,
        keyboard: Keyboard::default(),
        mouse: Mouse::default(),
        gamepad: Gamepad::new(),
        clock: Clock::default(),
        start: Instant::now(),
        reloader: Reloader::default(),
        status: Status::default(),
        error: None,
    };
    events.run_app(&mut player).map_err(window_error)?;
    player.simulator.overlays.notices.clear();
    player.error.map_or(Ok(()), Err)
}

struct Player<'a, G: Game> {
    simulator: &'a mut Simulator<G>,
    title: &'a str,
    display: Option<Display>,
    keyboard: Keyboard,
    mouse: Mouse,
    gamepad: Gamepad,
    clock: Clock,
    /// The clock's zero.
    start: Instant,
    reloader: Reloader,
    status: Status,
    error: Option<Error>,
}

impl<G: Game> Player<'_, G> {
    /// Does what is due, and gives the time when more will be.
    fn catch_up(&mut self) -> Result<Instant, Error> {
        let now = Instant::now();
        self.reloader.poll(self.simulator).into_iter().for_each(|reload| self.status.reloaded(reload));
        self.redraw();
        if self.status.is_paused {
            self.clock = Clock::default();
            return Ok(now + Duration::from_secs_f32(STEP));
        }
        let microseconds = (now - self.start).as_micros() as u64;
        if microseconds >= self.clock.next_frame() {
            (0..self.clock.steps_due(microseconds)).try_for_each(|_| self.step())?;
        }
        Ok(self.start + Duration::from_micros(self.clock.next_frame()))
    }

    fn step(&mut self) -> Result<(), Error> {
        let [front, rear] = self.mouse.take_touches();
        let pad = Pad { front, rear, ..gamepad::merged(self.keyboard.take_pad(), self.gamepad.read()) };
        let was_replaying = self.simulator.is_replaying();
        self.simulator.step(pad)?;
        if was_replaying && !self.simulator.is_replaying() {
            self.status.announce("The replay has ended in the recorded state");
        }
        self.status.is_stale = true;
        self.redraw();
        Ok(())
    }

    /// Asks for a frame if the game or the notices have changed.
    fn redraw(&mut self) {
        let notices = self.status.notices(self.simulator.steps());
        self.status.is_stale |= notices != self.simulator.overlays.notices;
        self.simulator.overlays.notices = notices;
        if let (true, Some(display)) = (std::mem::take(&mut self.status.is_stale), &self.display) {
            display.request_redraw();
        }
    }

    /// Acts on a key that is the simulator's own.
    fn command(&mut self, key: KeyCode, is_repeat: bool) -> Result<(), Error> {
        let mut toggle = |overlay| self.simulator.show(overlay, !self.simulator.overlays.shows(overlay));
        match key {
            KeyCode::KeyN => {
                self.status.is_paused = true;
                self.step()?;
            }
            _ if is_repeat => return Ok(()),
            KeyCode::KeyP => self.status.is_paused ^= true,
            KeyCode::F1 => toggle(Overlay::Collision),
            KeyCode::F2 => toggle(Overlay::Graphs),
            KeyCode::F3 => toggle(Overlay::Overdraw),
            KeyCode::F4 => toggle(Overlay::Memory),
            _ => return Ok(()),
        }
        self.status.is_stale = true;
        self.redraw();
        Ok(())
    }

    fn handle(&mut self, event: WindowEvent) -> Result<(), Error> {
        let Some(display) = &mut self.display else { return Ok(()) };
        match event {
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat, .. },
                is_synthetic,
                ..
            } => {
                self.keyboard.set(key, state.is_pressed());
                if state.is_pressed() && !is_synthetic {
                    self.status.is_closing |= key == KeyCode::Escape;
                    self.command(key, repeat)?;
                }
            }
            WindowEvent::CursorMoved { position, .. } => self.mouse.position = display.to_screen(position),
            WindowEvent::MouseInput { button, state, .. } => self.mouse.set(button, state.is_pressed()),
            WindowEvent::CloseRequested => self.status.is_closing = true,
            WindowEvent::Focused(false) => {
                self.keyboard = Keyboard::default();
                self.mouse.release();
            }
            WindowEvent::RedrawRequested => {
                display.present(self.simulator.render())?;
                let doing = [
                    (self.simulator.is_replaying(), ", replaying"),
                    (self.simulator.is_recording(), ", recording"),
                ];
                if let Some(rate) = self.status.count_frame() {
                    let doing: String = doing.iter().filter(|(is, _)| *is).map(|&(_, doing)| doing).collect();
                    display.set_title(&format!("Kiln: {} ({rate:.0} frames a second{doing})", self.title));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn end_if_over(&mut self, events: &ActiveEventLoop, result: Result<(), Error>) {
        self.error = self.error.take().or(result.err());
        if self.error.is_some() || self.status.is_closing || self.simulator.has_quit() {
            events.exit();
        }
    }
}

impl<G: Game> ApplicationHandler for Player<'_, G> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let result = Display::open(events, &format!("Kiln: {}", self.title));
        let result = result.map(|display| self.display = Some(display));
        self.end_if_over(events, result);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let result = self.handle(event);
        self.end_if_over(events, result);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if !events.exiting() {
            let result = self.catch_up().map(|next| events.set_control_flow(ControlFlow::WaitUntil(next)));
            self.end_if_over(events, result);
        }
    }
}
