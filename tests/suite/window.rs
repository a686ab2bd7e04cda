//! The game in a real window, clicked by `xdotool`. These need an X display, so they run only when
//! asked for: `xvfb-run -s '-screen 0 1280x720x24' cargo test --test suite -- --ignored --test-threads 1`.

use std::{
    fs,
    process::{Child, Command},
    thread::sleep,
    time::Duration,
};

use crate::program::Hamlet;

/// The title's first button and the first quest's link, in a window of 1280×720.
const NEW_GAME: [&str; 2] = ["208", "365"];
const LINK: [&str; 2] = ["1110", "240"];

struct Window {
    game: Child,
    world: Hamlet,
    id: String,
}

fn xdotool(arguments: &[&str]) -> String {
    String::from_utf8(Command::new("xdotool").args(arguments).output().unwrap().stdout)
        .unwrap()
        .trim()
        .to_owned()
}

impl Window {
    /// Opens the game, and clicks at its title until a game has begun. Enter would do too, but one
    /// press too many would follow the quest with no click.
    fn open() -> Self {
        let world = Hamlet::with(&[]);
        let game = world.command().args(["--data-dir", "data"]).env("LC_ALL", "C.UTF-8").spawn().unwrap();
        let mut window = Self { game, world, id: String::new() };
        window.repeat_until_saved("scene:", |window| {
            window.id = xdotool(&["search", "--onlyvisible", "--name", "^Farwalk$"]);
            if !window.id.is_empty() {
                window.click(NEW_GAME);
            }
        });
        window
    }

    fn click(&self, [x, y]: [&str; 2]) {
        xdotool(&["mousemove", "--window", &self.id, x, y, "click", "1"]);
    }

    /// The game saves at each scene change and quest step, so its save shows how far it has got.
    fn repeat_until_saved(&mut self, words: &str, mut act: impl FnMut(&mut Self)) {
        let save = self.world.0.path().join("data/saves/hamlet/save.ron");
        for _ in 0..240 {
            assert_eq!(self.game.try_wait().unwrap(), None, "the game has ended");
            if fs::read_to_string(&save).is_ok_and(|text| text.contains(words)) {
                return;
            }
            act(self);
            sleep(Duration::from_millis(500));
        }
        panic!("no `{words}` in {:?}", fs::read_to_string(save));
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.game.kill();
        let _ = self.game.wait();
    }
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn one_click_on_the_tracker_walks_the_hero_to_the_smith_two_scenes_away() {
    let mut window = Window::open();
    sleep(Duration::from_secs(4));
    window.click(LINK);
    window.repeat_until_saved("scene: \"forge\",\n    at: (3, 3)", |_| {});
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn a_hidden_window_a_tiny_one_and_a_stall_do_no_harm() {
    let mut window = Window::open();
    let (id, pid) = (window.id.clone(), window.game.id().to_string());
    xdotool(&["windowunmap", &id, "sleep", "1", "windowmap", &id, "windowsize", &id, "1", "1", "sleep", "1"]);
    xdotool(&["windowsize", &id, "1280", "720"]);
    let stall = format!("kill -STOP {pid}; sleep 5; kill -CONT {pid}");
    assert!(Command::new("sh").args(["-c", &stall]).status().unwrap().success());
    window.repeat_until_saved("scene: \"wood\"", |window| window.click(LINK));
}
