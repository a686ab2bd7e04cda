//! Small worlds in which the verdict depends on one rule of the game.

use crate::{
    load::Loaded,
    nav::Planner,
    prove::{Budget, Subject, Teller, Verdict, prove},
    source::Report,
};

const WORLD: &str = r#"(version: 1, start: (scene: "a", at: (0, 1)), story: ["story.ron"], scenes: [
    (id: "a", map: "a.ron", portals: [(trigger: "east", to: "b", at: (1, 1))]),
    (id: "b", map: "b.ron", portals: [(trigger: "west", to: "a", at: (6, 1))])])"#;
const A: &str = r#"(rows: ["....#...", "........", "....#..."], characters: [(id: "ann", at: (2, 0))],
    triggers: [(id: "east", at: (7, 1)), (id: "edge", at: (7, 1))], doors: [], objects: [])"#;
const B: &str = r#"(rows: ["........", "........", "........"], characters: [(id: "bo", at: (5, 0))],
    triggers: [(id: "west", at: (0, 1))], spawns: [])"#;
const STORY: &str = r#"(items: [(id: "coin"), (id: "lamp"), (id: "sword", slot: Weapon, damage: 2)],
    characters: [(id: "ann", figure: "elder"), (id: "bo", figure: "monk")],"#;

const EAST: &str = r#"trigger: "east""#;
const WEST: &str = r#"trigger: "west""#;
const ANN: &str = r#"figure: "elder""#;
const THERE_AND_BACK: &str =
    r#"quests: [(id: "q", steps: [(goal: Reach(scene: "b")), (goal: Talk("ann"))])]"#;
const GATE: (&str, &str) = ("doors: [", r#"(id: "gate", at: (4, 1), requires: ["open"])"#);

/// Two scenes. The story has the further fields `story`, and each `(old, more)` adds a field or an entry after
/// `old` in any file.
fn two_scenes(story: &str, additions: &[(&str, &str)]) -> (Planner, Report) {
    let story = format!("{STORY}\n{story})");
    let files =
        [("world.ron", WORLD), ("a.ron", A), ("b.ron", B), ("story.ron", &story)].map(|(name, text)| {
            let add = |text: String, &(old, more): &(&str, &str)| {
                text.replace(old, &format!("{old}{}{more}", if old.ends_with('[') { "" } else { ", " }))
            };
            (name, additions.iter().fold(text.to_owned(), add))
        });
    let Loaded { world, report } = Loaded::from_files(files);
    assert_eq!(report.errors(), 0, "{report:?}");
    (Planner::new(world.unwrap()), report)
}

/// What is told of the dead end of [`two_scenes`], or `None` if they are safe.
fn dead_end(story: &str, additions: &[(&str, &str)]) -> Option<String> {
    let (planner, report) = two_scenes(story, additions);
    let teller = Teller { planner: &planner, report: &report };
    match prove(&planner, Budget::DEFAULT, |_| {}).verdict {
        Verdict::Safe => None,
        Verdict::DeadEnd(end) => Some([teller.moves(&end).0, teller.reasons(&end, None)].concat().join("\n")),
        Verdict::Unknown(reason) => panic!("{reason:?}"),
    }
}

#[test]
fn an_area_opens_before_a_step_that_is_met_in_the_same_place() {
    let alarm = r#"areas: [(scene: "b", unless: ["pass"], aside: true, reward: (fail: ["q"]))],
        quests: [(id: "q", steps: [(goal: Reach(scene: "b"), reward: (flags: ["pass"])), (goal: Talk("ann"))])]"#;
    assert!(dead_end(alarm, &[]).unwrap().contains("an area failed `q` (story.ron:3)"));
    let rope = r#"areas: [(scene: "b", requires: ["active:q"], once: "rope", aside: true)], quests: [
        (id: "q", steps: [(goal: Reach(scene: "b"))]), (id: "r", after: ["q"], steps: [(goal: Talk("ann"))])]"#;
    assert_eq!(dead_end(rope, &[(WEST, r#"requires: ["rope"]"#)]), None);
}

#[test]
fn an_area_on_a_portal_opens_as_the_portal_fires() {
    for talk in ["aside: true", r#"say: [("", "Rocks fall.")]"#] {
        let story =
            format!(r#"areas: [(scene: "a", trigger: "edge", once: "rocks", {talk})], {THERE_AND_BACK}"#);
        let told = dead_end(&story, &[(WEST, r#"unless: ["rocks"]"#)]).unwrap();
        assert!(
            told.contains("step 2 of `q`") && told.contains("an area set `rocks` (story.ron:3)"),
            "{told}"
        );
        assert_eq!(dead_end(&story, &[(WEST, r#"requires: ["rocks"]"#)]), None);
    }
}

#[test]
fn a_shop_stays_open_though_a_new_visit_would_not_open_it() {
    let story = r#"quests: [(id: "q", steps: [(goal: Talk("ann"), reward: (items: [("coin", 10)])), (goal: Talk("bo"))])]"#;
    let with_price = |price: u32| {
        let topics = format!(
            r#"topics: [(requires: ["has:lamp"], say: [("ann", "Good luck.")]),
                (shop: (money: "coin", sells: [("lamp", 10)], buys: [("lamp", {price})]))]"#
        );
        dead_end(story, &[(ANN, &topics), (EAST, r#"requires: ["has:lamp"]"#)])
    };
    assert!(with_price(5).unwrap().contains("to sell `lamp`"));
    assert_eq!(with_price(10), None);
}

#[test]
fn a_character_comes_only_to_the_stops_that_she_has_a_route_to() {
    let story = r#"quests: [(id: "q", steps: [(goal: Talk("bo"), reward: (flags: ["open"]))])]"#;
    let rounds = (r#"figure: "monk""#, r#"rounds: [(scene: "a", at: (1, 0))]"#);
    assert!(dead_end(story, &[rounds, GATE]).is_some());
    assert_eq!(dead_end(story, &[rounds, (EAST, r#"requires: ["open"]"#)]), None);
}

#[test]
fn a_defeat_leads_into_a_dead_end_but_never_out_of_one() {
    let story =
        format!(r#"monsters: [(id: "troll", figure: "boar", health: 9, damage: 9)], {THERE_AND_BACK}"#);
    let troll = ("spawns: [", r#"(monster: "troll", at: (4, 1))"#);
    assert!(dead_end(&story, &[troll, (WEST, r#"requires: ["done:q"]"#)]).is_some());

    let story = story
        .replace(r#""b")), (goal: Talk("ann"))"#, r#""b"), reward: (flags: ["in"])), (goal: Talk("bo"))"#);
    let one_way = [(WEST, r#"requires: ["done:q"]"#), (EAST, r#"unless: ["in"]"#), troll];
    assert!(dead_end(&story, &one_way).unwrap().contains("Lose a fight with `troll`"));
}

#[track_caller]
fn assert_tells(told: Option<String>, parts: &[&str]) {
    let told = told.unwrap();
    assert!(parts.iter().all(|part| told.contains(part)), "{told}");
}

#[test]
fn it_blames_the_step_that_cannot_be_finished_and_not_one_that_takes_a_conversation() {
    let story = r#"monsters: [(id: "boss", figure: "boar", health: 5, damage: 1, reward: (flags: ["dead"]))],
        quests: [(id: "q", steps: [(goal: Gather("lamp", 1)), (goal: Defeat("boss", 2))])]"#;
    let gift = (ANN, r#"topics: [(once: "told", reward: (items: [("lamp", 1)]))]"#);
    let told = dead_end(story, &[gift, ("spawns: [", r#"(monster: "boss", at: (4, 1), unless: ["dead"])"#)]);
    assert_tells(
        told,
        &["He must finish step 2 of `q`", "`dead` is cleared by nothing", "only 1 of the 2 `boss`"],
    );
}

#[test]
fn it_says_that_a_shop_sells_gear_once() {
    let story = r#"quests: [(id: "q", steps: [(goal: Talk("ann"), reward: (items: [("coin", 9)])), (goal: Gather("sword", 2))])]"#;
    let told = dead_end(story, &[(ANN, r#"topics: [(shop: (money: "coin", sells: [("sword", 1)]))]"#)]);
    assert_tells(told, &["He needs 2 `sword`, and can come by 1", "A shop sells a piece of gear only"]);
}

#[test]
fn it_traces_a_shut_door_back_to_the_move_that_took_away_what_opens_it() {
    let story = r#"objects: [(id: "lever", prop: "lever_off", topics: [(requires: ["oil"], reward: (flags: ["open"]))]),
            (id: "rag", prop: "chest", topics: [(reward: (clear: ["oil"]))])],
        quests: [(id: "q", steps: [(goal: Talk("bo"))])]"#;
    let oil = (ANN, r#"topics: [(once: "asked", reward: (flags: ["oil"]))]"#);
    let objects = (r"doors: [], objects: [", r#"(id: "lever", at: (0, 0)), (id: "rag", at: (2, 2))"#);
    let told = dead_end(story, &[oil, objects, GATE]);
    assert_tells(
        told,
        &["`open` is set by a conversation with `lever`", "Move 1 set `asked`", "Move 2 cleared `oil`"],
    );
}

#[test]
fn the_survey_clears_no_side_quest_that_can_be_lost_or_is_never_finished() {
    let listed = |quests: &str, additions: &[(&str, &str)]| {
        let story = format!(
            r#"monsters: [(id: "boar", figure: "boar", health: 1, damage: 0, reward: (flags: ["slain"]))], quests: [
            (id: "main", steps: [(goal: Talk("bo"), reward: (flags: ["late"]))]), {quests}]"#
        );
        let (planner, _) = two_scenes(&story, additions);
        let (world, proof) = (planner.world(), prove(&planner, Budget::DEFAULT, |_| {}));
        assert!(matches!(proof.verdict, Verdict::Safe) && proof.lists.undecided.is_empty());
        let lost = proof.lists.lost.iter().map(|&(quest, _)| format!("lost {}", world[quest].id));
        let unreached = proof.lists.unreached.iter().map(|subject| match *subject {
            Subject::Quest(quest) => format!("never {}", world[quest].id),
            Subject::Reply(_) => "never a reply".to_owned(),
        });
        lost.chain(unreached).collect::<Vec<_>>().join(", ")
    };
    let side = |id: &str, fields: &str, step: &str| {
        format!("(id: {id:?}, side: true, {fields} steps: [(goal: {step})]),")
    };
    let (visit, one_way) = (side("s", "", r#"Talk("ann")"#), [(WEST, r#"unless: ["late"]"#)]);
    assert_eq!(listed(&visit, &[]), "");
    assert_eq!(listed(&visit, &one_way), "lost s");
    assert_eq!(
        listed(&(visit + &side("t", r#"after: ["s"],"#, r#"Talk("bo")"#)), &one_way),
        "lost s, lost t"
    );
    assert_eq!(listed(&side("s", r#"unless: ["late"],"#, r#"Talk("bo")"#), &[]), "lost s");

    let hunt = side("s", r#"after: ["main"],"#, r#"Defeat("boar", 1)"#);
    assert_eq!(listed(&hunt, &[("spawns: [", r#"(monster: "boar", at: (3, 2))"#)]), "");
    assert_eq!(
        listed(&hunt, &[("spawns: [", r#"(monster: "boar", at: (3, 2), unless: ["slain"])"#)]),
        "lost s"
    );

    let replies = r#"Talk("bo"), replies: [(text: "Yes.", unless: ["late"]), (text: "Wait.", then: Again)]"#;
    assert_eq!(listed(&side("s", r#"after: ["main"],"#, replies), &[]), "never s, never a reply");
}
