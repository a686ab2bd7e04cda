//! Turns SIGTERM and SIGHUP into an `AppExit`, so that logging out or closing the terminal saves
//! the game. Bevy does the same for Ctrl+C.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use bevy::prelude::*;
use signal_hook::consts::{SIGHUP, SIGTERM};

pub(super) fn plugin(app: &mut App) {
    let caught = Arc::new(AtomicUsize::new(0));
    for signal in [SIGTERM, SIGHUP] {
        if let Err(error) = signal_hook::flag::register_usize(signal, caught.clone(), signal as usize) {
            warn!("signal {signal} will not save the game: {error}");
        }
    }
    app.add_systems(First, move |mut exit: MessageWriter<AppExit>| {
        // By convention, a program that a signal ends exits with 128 plus the signal's number.
        if let signal @ 1.. = caught.load(Ordering::Relaxed) {
            exit.write(AppExit::from_code(128 + signal as u8));
        }
    });
}
