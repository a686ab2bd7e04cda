//! Records the real game through a null sink of a `PulseAudio` server that each test starts for itself.

use std::{
    fs,
    io::Read,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::Duration,
};

use super::{LINK, NEW_GAME, Window};
use crate::program::Hamlet;

const SAMPLE_RATE: usize = 8000;
/// The least peak that counts as a sound, out of 32,767.
const AUDIBLE: u16 = 60;

struct Server {
    process: Child,
    address: String,
}

impl Server {
    /// Its socket is in `folder`.
    fn start(folder: &tempfile::TempDir) -> Self {
        let socket = folder.path().join("pulse.socket");
        let _ = fs::remove_file(&socket);
        let process = Command::new("pulseaudio")
            .args([
                "-n",
                "--daemonize=no",
                "--exit-idle-time=-1",
                "--use-pid-file=no",
                "-L",
                "module-null-sink",
                "-L",
            ])
            .arg(format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()))
            .envs(["HOME", "XDG_RUNTIME_DIR"].map(|name| (name, folder.path())))
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let server = Self { process, address: format!("unix:{}", socket.display()) };
        let has_started = (0..600).any(|_| {
            sleep(Duration::from_millis(50));
            socket.exists()
        });
        assert!(has_started);
        server
    }

    /// The peak of each tenth of a second, for this many seconds after `act` has been called.
    fn record(&self, seconds: usize, act: impl FnOnce()) -> Vec<u16> {
        let mut recorder = Command::new("parec")
            .args([
                "--server",
                &self.address,
                "--device=null.monitor",
                "--format=s16le",
                "--channels=1",
                "--latency-msec=50",
            ])
            .arg(format!("--rate={SAMPLE_RATE}"))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut output, mut bytes) = (recorder.stdout.take().unwrap(), vec![0; 2 * SAMPLE_RATE * seconds]);
        output.read_exact(&mut bytes[..2]).unwrap();
        act();
        output.read_exact(&mut bytes).unwrap();
        recorder.kill().and_then(|()| recorder.wait()).unwrap();
        let samples: Vec<_> =
            bytes.chunks(2).map(|pair| i16::from_le_bytes([pair[0], pair[1]]).unsigned_abs()).collect();
        samples.chunks(SAMPLE_RATE / 10).map(|tenth| *tenth.iter().max().unwrap()).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// A world whose first scene has no ambience, with these volumes in its settings.
fn quiet_world(music: u32, effects: u32) -> Hamlet {
    let world = Hamlet::with(&[("haven: (2, 2),", "haven: (2, 2), ambience: [],")]);
    fs::create_dir(world.0.path().join("data")).unwrap();
    let settings = format!("(version: 1, music_volume: {music}, effects_volume: {effects})");
    fs::write(world.0.path().join("data/settings.ron"), settings).unwrap();
    world
}

fn play<'a>(world: &'a Hamlet, address: &str) -> Window<'a> {
    let mut window = Window::open(world, &[("PULSE_SERVER", address)]);
    window.repeat_until_saved("scene:", |window| window.click(NEW_GAME));
    sleep(Duration::from_secs(3));
    window
}

fn audible(peaks: &[u16]) -> usize {
    peaks.iter().filter(|&&peak| peak > AUDIBLE).count()
}

#[test]
#[ignore = "needs an X display, xdotool and pulseaudio"]
fn footsteps_are_heard_only_while_the_hero_walks() {
    let world = quiet_world(0, 100);
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(&folder);
    let window = play(&world, &server.address);
    assert_eq!(audible(&server.record(2, || {})), 0);
    // A click on the ground makes no sound of its own.
    let walking = server.record(6, || window.click(["940", "544"]));
    assert!(audible(&walking) >= 3, "{walking:?}");
}

#[test]
#[ignore = "needs an X display, xdotool and pulseaudio"]
fn music_plays_and_the_game_goes_on_and_quits_after_the_server_has_died() {
    let world = quiet_world(100, 0);
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(&folder);
    let mut window = play(&world, &server.address);
    let music = server.record(8, || {});
    assert!(audible(&music) >= 40, "{music:?}");

    drop(server);
    window.repeat_until_saved("scene: \"forge\"", |window| window.click(LINK));
    assert_eq!(window.signal("TERM"), Some(143));
    assert_says_nothing_of_sound(&window);
}

#[test]
#[ignore = "needs an X display, xdotool and pulseaudio"]
fn music_from_a_trimmed_file_is_heard_from_a_server_that_starts_late_and_from_one_that_comes_back() {
    let edits = [
        ("version: 1,", r#"version: 1, art: ["art.ron"],"#),
        ("haven: (2, 2),", r#"music: "t", ambience: [],"#),
    ];
    let (world, folder) = (Hamlet::with(&edits), tempfile::tempdir().unwrap());
    fs::write(world.0.path().join("art.ron"), r#"(sounds: [(id: "t", files: ["t.ogg"])])"#).unwrap();
    fs::write(world.0.path().join("t.ogg"), include_bytes!("../../fixtures/trimmed.ogg")).unwrap();
    let _window = play(&world, &format!("unix:{}", folder.path().join("pulse.socket").display()));
    for _ in 0..2 {
        let server = Server::start(&folder);
        assert!((0..15).any(|_| audible(&server.record(2, || {})) >= 15));
    }
}

#[test]
#[ignore = "needs an X display, xdotool and pulseaudio"]
fn a_muted_game_is_silent() {
    let world = quiet_world(0, 0);
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(&folder);
    let window = play(&world, &server.address);
    assert!(server.record(6, || window.click(LINK)).iter().all(|&peak| peak == 0));
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn with_no_sound_server_the_game_plays_and_says_nothing() {
    let world = quiet_world(100, 100);
    let mut window = play(&world, &format!("unix:{}/none", world.0.path().display()));
    assert_eq!(window.signal("TERM"), Some(143));
    assert_says_nothing_of_sound(&window);
}

fn assert_says_nothing_of_sound(window: &Window) {
    let log = fs::read_to_string(&window.log).unwrap().to_lowercase();
    assert!(!["alsa", "pulse", "audio", "panic"].iter().any(|word| log.contains(word)), "{log}");
}
