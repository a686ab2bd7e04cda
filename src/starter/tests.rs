//! The starter world, its tilesets, and the examples in the docs that build on it.

use std::{collections::BTreeMap, sync::LazyLock};

use super::*;
use crate::{
    check::check,
    iso::Ground,
    load::Loaded,
    nav::Planner,
    prove::{Budget, Teller, Verdict, prove},
    world::GameWorld,
};

type Files = BTreeMap<PathBuf, Vec<u8>>;

static STARTER: LazyLock<Files> = LazyLock::new(|| files().unwrap().into_iter().collect());

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Asserts that `farwalk check` finds no errors and no warnings.
#[track_caller]
fn assert_no_problems(load: impl Fn() -> Loaded) -> GameWorld {
    assert_eq!(check(load()).to_string(), "");
    load().world.unwrap()
}

#[cfg(feature = "game")]
#[test]
fn every_quest_of_the_tutorial_can_be_finished() {
    let world = Loaded::from_files(apply_examples("docs/tutorial.md", |_| {})).into_result().unwrap();
    let (story, on_news) = (crate::prove::Aim::of_world(&world), &mut |_| {});
    let mut playtest = crate::playtest::Playtest::new(crate::play::TravelPlugin::new(world), on_news);
    assert!(playtest.play_everything(&story).is_empty());
    let world = playtest.world();
    assert!(world.quests().all(|(quest, _)| playtest.progress().is_done(&world, quest)));
}

fn listing(folder: &Path) -> Vec<String> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_new_world_plays_at_once() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("new/我的 world");
    write(&folder).unwrap();
    let world = assert_no_problems(|| Loaded::from_folder(Some(&folder)));
    assert_eq!((world.scenes().len(), world.story.quests.len()), (2, 1));
}

#[test]
fn the_tiled_project_offers_only_what_the_game_reads() {
    let project: serde_json::Value =
        serde_json::from_slice(&STARTER[Path::new("world.tiled-project")]).unwrap();
    let types = project["propertyTypes"].as_array().unwrap();
    let named = |name: &serde_json::Value| types.iter().find(|it| it["name"] == *name).unwrap();
    let classes: Vec<_> = types.iter().filter(|it| it["type"] == "class").collect();
    assert!(["trigger", "door", "character"].iter().all(|name| classes.iter().any(|it| it["name"] == *name)));
    for class in classes {
        // Every member is changed, as Tiled would save it: one with a list to its first entry, a number to 2.
        let property = |member: &serde_json::Value| {
            let value = match member["name"].as_str().unwrap() {
                _ if member["propertyType"].is_string() => {
                    named(&member["propertyType"])["values"][1].to_string()
                }
                "requires" | "unless" => member["name"].to_string(),
                _ => r#""2""#.to_owned(),
            };
            format!("<property name={} value={value}/>", member["name"])
        };
        let properties: String = class["members"].as_array().unwrap().iter().map(property).collect();
        let object = format!(
            r#"<objectgroup><object type={} name="it" x="48" y="48"><properties>{properties}</properties></object></objectgroup></map>"#,
            class["name"]
        );
        let mut files = STARTER.clone();
        let map = files.get_mut(Path::new("grove.tmx")).unwrap();
        *map = str::from_utf8(map).unwrap().replace("</map>", &object).into();
        let report = Loaded::from_files(files).report.to_string();
        assert!(
            ["ignores", "does not", "does nothing", "must be", "unknown class"]
                .iter()
                .all(|it| !report.contains(it)),
            "{report}"
        );
    }
}

#[test]
fn each_new_world_has_an_id_of_its_own() {
    let id = |files: Files| GameWorld::from_files(files).unwrap().id.unwrap();
    assert_ne!(id(STARTER.clone()), id(files().unwrap().into_iter().collect()));
}

#[test]
fn nothing_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("b"), "mine").unwrap();
    let file = |name: &str| (name.into(), b"new".to_vec());
    let refusal = write_all(folder.path(), &[file("a"), file("b")]).unwrap_err();
    assert!(matches!(refusal, StarterError::Exists(path) if path.ends_with("b")));
    assert_eq!(listing(folder.path()), ["b"]);

    write_all(folder.path(), &[file("a")]).unwrap();
    assert_eq!(["a", "b"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap()), ["new", "mine"]);
}

#[test]
fn a_failure_leaves_nothing_behind() {
    let parent = tempfile::tempdir().unwrap();
    // The last needs a folder where the first is a file.
    let files = ["a", "sub/b", "a/c"].map(|name| (name.into(), Vec::new()));
    assert!(matches!(write_all(&parent.path().join("new/world"), &files), Err(StarterError::Write { .. })));
    assert_eq!(listing(parent.path()), [""; 0]);
}

#[test]
fn the_committed_tilesets_are_current() {
    let committed = repository("assets/tiled");
    let fresh = STARTER
        .iter()
        .filter_map(|(path, bytes)| Some((path.strip_prefix("tilesets").ok()?.to_owned(), bytes.clone())));
    let fresh: Vec<File> = fresh.collect();
    if std::env::var_os("UPDATE_TILESETS").is_some() {
        fs::remove_dir_all(&committed).unwrap();
        write_all(&committed, &fresh).unwrap();
    }
    for (path, bytes) in &fresh {
        // An image's bytes may change with the encoder, and the `.tsx` files give its size.
        let is_image = path.extension().is_some_and(|extension| extension == "png");
        let is_current = fs::read(committed.join(path)).is_ok_and(|old| is_image || old == *bytes);
        assert!(is_current, "{} is stale: run `UPDATE_TILESETS=1 cargo test --lib tilesets`", path.display());
    }
}

/// Loads a 2×2 map that has one of the tilesets from id 1 on, and floor under all.
fn with_tileset(name: &str, body: &str) -> GameWorld {
    let map = format!(
        r#"<map orientation="isometric" width="2" height="2" tilewidth="64" tileheight="32">
        <tileset firstgid="1" source="tilesets/{name}.tsx"/>{body}
        <objectgroup><object type="floor" width="64" height="64"/></objectgroup></map>"#
    );
    let mut files = STARTER.clone();
    let world = r#"(version: 1, start: (scene: "s", at: (0, 0)), story: ["s.ron"], scenes: [(id: "s", map: "s.tmx")])"#;
    let story = r#"(characters: [(id: "mei", figure: "elder")])"#;
    files.extend(
        [("world.ron", world), ("s.ron", story), ("s.tmx", &map)]
            .map(|(path, text)| (path.into(), text.into())),
    );
    let loaded = Loaded::from_files(files);
    assert_eq!(loaded.report.to_string(), "");
    loaded.world.unwrap()
}

#[test]
fn a_painted_prop_stands_on_the_cell_that_was_painted() {
    let count = str::from_utf8(&STARTER[Path::new("tilesets/props.tsx")]).unwrap().matches("<tile ").count();
    for gid in [1, count / 2, count] {
        let world =
            with_tileset("props", &format!(r#"<layer><data encoding="csv">0,0,0,{gid}</data></layer>"#));
        assert_eq!(world[world.start().scene].brush(Ground::new(1, 1)).unwrap().props.len(), 1);
    }
}

#[test]
fn a_snapped_figure_stands_on_the_cell_behind_its_corner() {
    let world =
        with_tileset("markers", r#"<objectgroup><object name="mei" gid="4" x="64" y="32"/></objectgroup>"#);
    assert_eq!(world[world.actor("mei").unwrap()].homes[0].1, Ground::new(1, 0));
}

/// Applies a page's code blocks to the starter world, and calls `each` after each one.
/// A block that is labelled with a file's name replaces that file, or is a diff of it.
fn apply_examples(page: &str, mut each: impl FnMut(&Files)) -> Files {
    let mut files = STARTER.clone();
    let text = fs::read_to_string(repository(page)).unwrap().replace('\r', "");
    for block in text.split("```").skip(1).step_by(2) {
        let (heading, body) = block.split_once('\n').unwrap();
        let contents = match heading.split_once(' ') {
            None => continue,
            Some(("diff", path)) => {
                let side = |other| -> String {
                    body.split_inclusive('\n')
                        .filter(|line| !line.starts_with(other))
                        .map(|line| &line[1..])
                        .collect()
                };
                let before = str::from_utf8(&files[Path::new(path)]).unwrap().replace('\r', "");
                assert_eq!(
                    before.matches(&side('+')).count(),
                    1,
                    "{path} must have this once:\n{}",
                    side('+')
                );
                (path, before.replace(&side('+'), &side('-')))
            }
            Some((_, path)) => (path, body.to_owned()),
        };
        files.insert(contents.0.into(), contents.1.into());
        each(&files);
    }
    files
}

#[test]
fn the_tutorial_leads_to_a_quest_over_three_maps() {
    let mut errors = Vec::new();
    let files = apply_examples("docs/tutorial.md", |files| {
        errors.push(Loaded::from_files(files.clone()).report.to_string());
    });
    let world = assert_no_problems(|| Loaded::from_files(files.clone()));
    assert_eq!((world.scenes().len(), world.story.quests.len()), (3, 2));

    let page = fs::read_to_string(repository("docs/tutorial.md")).unwrap().replace('\r', "");
    let shown = page.split("```text\n").nth(1).unwrap().split("\n```").next().unwrap().replace("valley/", "");
    assert!(
        errors.iter().any(|error| error.contains(&shown)),
        "the error that it shows is not among {errors:#?}"
    );
}

#[test]
fn the_tutorial_plants_a_trap_and_finds_it() {
    let mut stories = Vec::new();
    let files = apply_examples("docs/tutorial.md", |files| {
        let Loaded { world, report } = Loaded::from_files(files.clone());
        let Some(planner) = world.filter(|_| report.errors() == 0).map(Planner::new) else { return };
        if let Verdict::DeadEnd(dead_end) = prove(&planner, Budget::DEFAULT, |_| {}).verdict {
            let teller = Teller { planner: &planner, report: &report };
            stories.push([teller.moves(&dead_end).0, teller.reasons(&dead_end, None)].concat());
        }
    });
    let page = fs::read_to_string(repository("docs/tutorial.md")).unwrap().replace("valley/", "");
    let [story] = &stories[..] else { panic!("{stories:#?}") };
    assert!(story.iter().all(|line| page.contains(line)), "{story:#?}");

    for world in [files, STARTER.clone()].map(|files| GameWorld::from_files(files).unwrap()) {
        assert!(matches!(prove(&Planner::new(world), Budget::DEFAULT, |_| {}).verdict, Verdict::Safe));
    }
}

#[test]
fn the_map_in_the_tiled_reference_is_as_described() {
    let mut files = apply_examples("docs/tiled.md", |_| {});
    let world = r#"(version: 1, start: (scene: "s", at: (0, 0)), story: ["s.ron"],
        scenes: [(id: "s", map: "pond.tmx", portals: [(trigger: "east", to: "s", at: (0, 0))])])"#;
    files.insert("world.ron".into(), world.into());
    files.insert("s.ron".into(), br#"(characters: [(id: "mei", figure: "elder")])"#.into());
    let world = assert_no_problems(|| Loaded::from_files(files.clone()));
    let (_, scene) = world.scenes().next().unwrap();
    assert_eq!([0, 1, 2].map(|v| scene.is_floor(Ground::new(2, v))), [false, true, false]);
}
