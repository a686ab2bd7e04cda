//! The game in a real window, clicked by `xdotool`. These need an X display, so they run only when
//! asked for: `xvfb-run -s '-screen 0 1280x720x24' cargo test --test suite -- --ignored --test-threads 1`.

mod sound;

use std::{
    fs,
    path::PathBuf,
    process::{Child, Command},
    thread::sleep,
    time::Duration,
};

use crate::program::Hamlet;

/// Points in a window of 1280×720: the title's first button when it has no save to offer, the first
/// quest's link, and the cell 4,1 of the green as seen from the start.
const NEW_GAME: [&str; 2] = ["208", "365"];
const LINK: [&str; 2] = ["1110", "240"];
const NEARBY_CELL: [&str; 2] = ["742", "445"];

struct Window<'a> {
    game: Child,
    world: &'a Hamlet,
    id: String,
    /// Where its standard error goes.
    log: PathBuf,
}

fn xdotool(arguments: &[&str]) -> String {
    String::from_utf8(Command::new("xdotool").args(arguments).output().unwrap().stdout)
        .unwrap()
        .trim()
        .to_owned()
}

impl<'a> Window<'a> {
    /// Starts the game, and waits for its window.
    fn open(world: &'a Hamlet, variables: &[(&str, &str)]) -> Self {
        let (file, log) = tempfile::NamedTempFile::new_in(world.0.path()).unwrap().keep().unwrap();
        let mut command = world.command();
        command.args(["--data-dir", "data", "--size", "1280x720"]).env("LC_ALL", "C.UTF-8");
        let game = command.envs(variables.iter().copied()).stderr(file).spawn().unwrap();
        let mut window = Self { game, world, id: String::new(), log };
        let pid = window.game.id().to_string();
        window.repeat_until(
            |window| !window.id.is_empty(),
            |window| {
                window.id =
                    xdotool(&["search", "--all", "--onlyvisible", "--pid", &pid, "--name", "^Farwalk$"]);
            },
        );
        window
    }

    /// Clicks at the title until a game has begun. Enter would do too, but one press too many would
    /// follow the quest with no click.
    fn new_game(world: &'a Hamlet) -> Self {
        let mut window = Self::open(world, &[]);
        window.repeat_until_saved("scene:", |window| window.click(NEW_GAME));
        window
    }

    fn save(&self) -> String {
        fs::read_to_string(self.world.0.path().join("data/saves/hamlet/save.ron")).unwrap_or_default()
    }

    /// Sends a signal, and returns the exit status.
    fn signal(&mut self, name: &str) -> Option<i32> {
        let kill = format!("kill -{name} {}", self.game.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        for _ in 0..240 {
            if let Some(status) = self.game.try_wait().unwrap() {
                return status.code();
            }
            sleep(Duration::from_millis(500));
        }
        panic!("still running after SIG{name}");
    }

    fn click(&self, [x, y]: [&str; 2]) {
        xdotool(&["mousemove", "--window", &self.id, x, y, "click", "1"]);
    }

    fn keys(&self, keys: &[&str]) {
        for key in keys {
            xdotool(&["windowfocus", &self.id, "key", key, "sleep", "0.7"]);
        }
    }

    /// The game saves at each scene change and quest step, so its save shows how far it has got.
    fn repeat_until_saved(&mut self, words: &str, act: impl FnMut(&mut Self)) {
        self.repeat_until(|window| window.save().contains(words), act);
    }

    fn repeat_until(&mut self, is_done: impl Fn(&Self) -> bool, mut act: impl FnMut(&mut Self)) {
        for _ in 0..240 {
            assert_eq!(self.game.try_wait().unwrap(), None, "{:?}", fs::read_to_string(&self.log));
            if is_done(self) {
                return;
            }
            act(self);
            sleep(Duration::from_millis(500));
        }
        panic!("still waiting, with the save {}", self.save());
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        let _ = self.game.kill();
        let _ = self.game.wait();
    }
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn one_click_on_the_tracker_walks_the_hero_to_the_smith_two_scenes_away() {
    let world = Hamlet::with(&[]);
    let mut window = Window::new_game(&world);
    sleep(Duration::from_secs(4));
    window.click(LINK);
    window.repeat_until_saved("scene: \"forge\",\n    at: (3, 3)", |_| {});
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn a_rebound_key_and_a_slot_are_there_after_a_restart() {
    let world = Hamlet::with(&[]);
    let file = |name| fs::read_to_string(world.0.path().join("data").join(name)).unwrap_or_default();
    let mut window = Window::new_game(&world);
    sleep(Duration::from_secs(3));
    // The seventh key in the table is the one that walks down.
    window.keys(&["F1", "Down", "Down", "Down", "Down", "Down", "Down", "Down", "Return", "k", "Escape"]);
    window.keys(&["Escape", "Down", "Down", "Return"]);
    window.repeat_until(|_| file("saves/hamlet/slot-1.ron").contains("at: (1, 1)"), |_| {});
    window.click(NEARBY_CELL);
    sleep(Duration::from_secs(2));
    assert_eq!(window.signal("TERM"), Some(143));
    assert!(file("settings.ron").contains(r#"Key("K")"#) && !window.save().contains("at: (1, 1)"));

    // F9 loads the slot, and K walks from there.
    let mut window = Window::open(&world, &[]);
    window.repeat_until_saved("at: (1, 1)", |window| window.keys(&["F9"]));
    window.keys(&["k"]);
    window.repeat_until_saved("at: (2, 2)", |_| {});
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn low_graphics_draw_nearly_the_picture_that_full_ones_do() {
    let [low, full] = ["Low", "Full"].map(|graphics| {
        let world = Hamlet::with(&[]);
        let data = world.0.path().join("data");
        fs::create_dir(&data).unwrap();
        fs::write(data.join("settings.ron"), format!("(version: 1, graphics: Some({graphics}))")).unwrap();
        let mut window = Window::new_game(&world);
        sleep(Duration::from_secs(4));
        window.keys(&["F5"]);
        let picture = || image::open(data.join("saves/hamlet/quick-1.png"));
        window.repeat_until(|_| picture().is_ok(), |_| {});
        picture().unwrap().into_rgb8()
    });
    let mean = |values: &mut dyn Iterator<Item = u8>| values.map(f32::from).sum::<f32>() / full.len() as f32;
    let difference = mean(&mut low.iter().zip(full.iter()).map(|(low, full)| low.abs_diff(*full)));
    assert!(mean(&mut low.iter().copied()) > 30.0 && (0.1..6.0).contains(&difference), "{difference}");
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn a_signal_saves_the_game_and_exits_with_its_usual_status() {
    // A script's background job ignores SIGINT, and the game would inherit that. A handler is not inherited.
    #[cfg(unix)]
    signal_hook::flag::register_conditional_default(
        signal_hook::consts::SIGINT,
        std::sync::Arc::new(true.into()),
    )
    .unwrap();
    for (signal, status) in [("TERM", 143), ("HUP", 129), ("INT", 130)] {
        let world = Hamlet::with(&[]);
        let mut window = Window::new_game(&world);
        sleep(Duration::from_secs(3));
        let before = window.save();
        window.click(NEARBY_CELL);
        sleep(Duration::from_secs(2));
        assert_eq!(window.signal(signal), Some(status));
        assert!(
            window.save().contains("scene: \"green\"") && window.save() != before,
            "{signal}: {}",
            window.save()
        );
    }
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn a_second_copy_is_told_of_the_first_and_overwrites_nothing() {
    let world = Hamlet::with(&[]);
    let mut first = Window::new_game(&world);
    first.repeat_until_saved("scene: \"forge\"", |window| window.click(LINK));

    let mut second = Window::open(&world, &[]);
    let is_told = |window: &Window| fs::read_to_string(&window.log).unwrap().contains("another copy");
    second.repeat_until(is_told, |window| _ = xdotool(&["windowfocus", &window.id, "key", "Return"]));
    assert_eq!(first.signal("TERM"), Some(143));
    let saved = first.save();
    second.click(NEARBY_CELL);
    sleep(Duration::from_secs(2));
    assert_eq!((second.signal("TERM"), second.save()), (Some(143), saved));
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn a_stale_wayland_display_falls_back_on_x11() {
    let world = Hamlet::with(&[]);
    let folder = world.0.path().to_str().unwrap();
    let mut window = Window::open(&world, &[("WAYLAND_DISPLAY", "wayland-9"), ("XDG_RUNTIME_DIR", folder)]);
    window.repeat_until_saved("scene:", |window| window.click(NEW_GAME));
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn a_hidden_window_a_tiny_one_and_a_stall_do_no_harm() {
    let world = Hamlet::with(&[]);
    let mut window = Window::new_game(&world);
    let (id, pid) = (window.id.clone(), window.game.id().to_string());
    xdotool(&["windowunmap", &id, "sleep", "1", "windowmap", &id, "windowsize", &id, "1", "1", "sleep", "1"]);
    xdotool(&["windowsize", &id, "1280", "720"]);
    let stall = format!("kill -STOP {pid}; sleep 5; kill -CONT {pid}");
    assert!(Command::new("sh").args(["-c", &stall]).status().unwrap().success());
    window.repeat_until_saved("scene: \"wood\"", |window| window.click(LINK));
}
