//! The time and memory of `farwalk prove`: on the built-in world, on each world named in `FARWALK_WORLDS`, and on
//! generated stories of several kinds, some of them at one and at ten times the length.
//! It also counts the random small worlds that get no verdict.

use std::{
    env, fs,
    path::Path,
    process::Command,
    thread,
    time::{Duration, Instant},
};

use farwalk::world;

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../src/prove/tests/generate.rs"]
mod generate;
#[path = "../src/prove/tests/stories.rs"]
mod stories;

const RUNS: usize = 3;
const RANDOM_WORLDS: u64 = 300;
const SCENES: usize = 40;
const MAIN_QUESTS: usize = 100;

/// `item` of each number below `count`, with commas between them.
fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(",\n")
}

/// Writes a ring of scenes with a chain of main quests. Each side quest comes after one of them, and has an item of its own.
fn write_story(folder: &Path, side_quests: usize) {
    let write = |name: &str, text: String| fs::write(folder.join(name), text).unwrap();
    let scenes = list(SCENES, |scene| {
        let portals = list(2, |way| {
            format!(r#"(trigger: "t{way}", to: "s{}", at: (0, 3))"#, (scene + [1, SCENES - 1][way]) % SCENES)
        });
        format!(r#"(id: "s{scene}", map: "s{scene}.ron", portals: [{portals}])"#)
    });
    let start = r#"version: 1, start: (scene: "s0", at: (0, 0)), story: ["story.ron"]"#;
    write("world.ron", format!("({start}, scenes: [{scenes}])"));

    let quests = MAIN_QUESTS + side_quests;
    let rows = list(24, |_| format!("{:?}", ".".repeat(64)));
    for scene in 0..SCENES {
        let people = list((3 * quests - scene).div_ceil(SCENES), |index| {
            format!(
                r#"(id: "p{}", at: {:?})"#,
                index * SCENES + scene,
                (2 + index % 30 * 2, 5 + index / 30 * 2)
            )
        });
        let triggers = r#"(id: "t0", at: (2, 0)), (id: "t1", at: (4, 0))"#;
        write(
            &format!("s{scene}.ron"),
            format!("(rows: [{rows}], triggers: [{triggers}], characters: [{people}])"),
        );
    }

    let quest = |id: usize| {
        let [first, second, third] = [0, 1, 2].map(|step| format!(r#""p{}""#, 3 * id + step));
        let after = if id < MAIN_QUESTS { id.checked_sub(1) } else { Some(id % MAIN_QUESTS) };
        let after = after.map(|earlier| format!(r#""q{earlier}""#)).unwrap_or_default();
        let steps = format!(
            r#"(goal: Talk({first}), reward: (items: [("i{id}", 1)])), (goal: Deliver(item: "i{id}", to: {second})),
            (goal: Talk({third}))"#
        );
        format!(r#"(id: "q{id}", side: {}, after: [{after}], steps: [{steps}])"#, id >= MAIN_QUESTS)
    };
    let items = list(quests, |id| format!(r#"(id: "i{id}")"#));
    let people = list(3 * quests, |id| format!(r#"(id: "p{id}", figure: "elder")"#));
    write(
        "story.ron",
        format!("(items: [{items}], characters: [{people}], quests: [{}])", list(quests, quest)),
    );
}

/// The most memory that a running process has had, in megabytes. Only Linux tells.
fn peak_megabytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? / 1024)
}

/// Prints the best time of a few runs, from starting the program to its exit.
fn measure(name: &str, world: Option<&Path>) -> Duration {
    let (mut best, mut megabytes) = (Duration::MAX, None);
    let output = tempfile::NamedTempFile::new().unwrap();
    for _ in 0..RUNS {
        let mut command = Command::new(env!("CARGO_BIN_EXE_farwalk"));
        command
            .args(["prove", "--json"])
            .args(world.into_iter().flat_map(|world| [Path::new("--world"), world]));
        let start = Instant::now();
        let mut child = command.stdout(fs::File::create(&output).unwrap()).spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            megabytes = megabytes.max(peak_megabytes(child.id()));
            thread::sleep(Duration::from_millis(2));
        }
        best = best.min(start.elapsed());
    }
    let answer: serde_json::Value = serde_json::from_slice(&fs::read(&output).unwrap()).unwrap();
    let memory = megabytes.map_or("unmeasured".to_owned(), |megabytes| format!("{megabytes} MB"));
    let undecided = answer["undecided"].as_array().map_or(0, Vec::len);
    println!(
        "{name}: {}, {} states, {undecided} undecided, {best:.2?}, {memory}",
        answer["verdict"], answer["states"]
    );
    best
}

fn folder_of(files: Vec<(String, String)>) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (file, text) in files {
        fs::write(folder.path().join(file), text).unwrap();
    }
    folder
}

fn measure_files(name: &str, files: Vec<(String, String)>) -> Duration {
    measure(name, Some(folder_of(files).path()))
}

fn count_unknown_verdicts() {
    let is_unknown = |&seed: &u64| {
        let folder = folder_of(generate::files_of_kind(seed, !seed.is_multiple_of(3)));
        let ran = Command::new(env!("CARGO_BIN_EXE_farwalk"))
            .args(["prove", "--world"])
            .arg(folder.path())
            .output();
        ran.unwrap().status.code() == Some(3)
    };
    println!(
        "{} of {RANDOM_WORLDS} random small worlds are unknown.",
        (0..RANDOM_WORLDS).filter(is_unknown).count()
    );
}

fn main() {
    measure("built-in", None);
    for world in env::var_os("FARWALK_WORLDS").iter().flat_map(env::split_paths) {
        measure(&world.display().to_string(), Some(&world));
    }
    measure_files("20 errands", stories::errands(20));
    measure_files("20 questions", stories::questions(20));
    measure_files("20 wares", stories::wares(20));
    measure_files("a chain of 300, backwards", stories::chain(300, r#"requires: ["done:q#"]"#, true));
    measure_files("2 chapters of scarce money", stories::chapters(2, ""));
    for counts in [[2, 20], [7, 70]] {
        let [short, long] = counts.map(|count| {
            measure_files(
                &format!("{count} chapters of levers"),
                stories::chapters(count, r#"("coin", 0.5)"#),
            )
        });
        println!("Ten times the chapters take {:.1} times as long.", long.div_duration_f64(short));
    }
    let [few, many] = [190, 1900].map(|side_quests| {
        let folder = tempfile::tempdir().unwrap();
        write_story(folder.path(), side_quests);
        measure(&format!("{side_quests} side quests"), Some(folder.path()))
    });
    println!("Ten times the side quests take {:.1} times as long.", many.div_duration_f64(few));
    count_unknown_verdicts();
}
