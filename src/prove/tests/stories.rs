//! Stories of any length, whose states would multiply. The benchmark reads this file too.

type Files = Vec<(String, String)>;

/// `item` of each number below `count`, with each `#` as that number and each `@` as the next.
fn each(count: usize, item: &str) -> Vec<String> {
    (0..count)
        .map(|it| item.replace('#', &it.to_string()).replace('@', &(it + 1).to_string()) + ", ")
        .collect()
}

/// One room with Ann, who has the further fields `ann`.
fn room(ann: &str, story: &str) -> Files {
    let world = r#"(version: 1, start: (scene: "a", at: (0, 0)), story: ["story.ron"], scenes: [(id: "a", map: "a.ron")])"#;
    vec![
        ("world.ron".into(), world.into()),
        ("a.ron".into(), r#"(rows: ["...."], characters: [(id: "ann", at: (3, 0))])"#.into()),
        ("story.ron".into(), format!(r#"(characters: [(id: "ann", figure: "elder", {ann})], {story})"#)),
    ]
}

/// A row of towns, each with a shop, an errand, and a cave whose chest lies behind two levers and needs a lamp.
/// Money is scarce unless the boars drop some.
pub fn chapters(count: usize, boar_drops: &str) -> Files {
    let all = |item: &str| each(count, item).concat();
    let scenes = all(
        r#"(id: "t#", map: "t#.ron", haven: (0, 1), portals: [(trigger: "cave", to: "c#", at: (1, 1), requires: ["has:lamp#"]),
            (trigger: "east", to: "t@", at: (0, 1), requires: ["done:m@"], toll: ("coin", 2))]),
        (id: "c#", map: "c#.ron", warps: false, portals: [(trigger: "out", to: "t#", at: (0, 1))])"#,
    );
    let world = format!(
        r#"(version: 1, start: (scene: "t0", at: (0, 1)), story: ["story.ron"],
        warps: [(id: "home", to: "t0", at: (0, 1))], scenes: [{scenes} (id: "t{count}", map: "end.ron")])"#
    );
    let lever = r#"(id: "L", prop: "lever_off", topics: [(unless: ["L"], reward: (flags: ["L"])), (reward: (clear: ["L"]))])"#;
    let story = format!(
        r#"(items: [(id: "coin"), (id: "bun"), {}], characters: [{}], objects: [{}{}{}],
        monsters: [(id: "boar", figure: "boar", health: 1, damage: 1, drops: [{boar_drops}])],
        quests: [(id: "m0", steps: [(goal: Talk("ann0"))]), {}])"#,
        all(r#"(id: "lamp#")"#),
        all(
            r#"(id: "ann#", figure: "elder", topics: [(shop: (money: "coin", sells: [("lamp#", 10), ("bun", 3)]))])"#
        ),
        all(&lever.replace('L', "outer#")),
        all(&lever.replace('L', "inner#")),
        all(r#"(id: "chest#", prop: "chest")"#),
        all(
            r#"(id: "m@", after: ["m#"], steps: [(goal: Talk("ann#"), reward: (items: [("coin", 12)])), (goal: Use("chest#"))]),
            (id: "s#", side: true, after: ["m#"], steps: [(goal: Defeat("boar", 3))], reward: (items: [("coin", 4)]))"#
        ),
    );
    let town = r#"(rows: ["......", "......"], triggers: [(id: "cave", at: (3, 0)), (id: "east", at: (5, 1))],
        characters: [(id: "ann#", at: (1, 0))], spawns: [(monster: "boar", at: (3, 1))])"#;
    let cave = r#"(rows: ["....X...X...", "............"], triggers: [(id: "out", at: (0, 1))],
        doors: [(id: "a", at: (4, 1), requires: ["outer#"]), (id: "b", at: (8, 1), requires: ["inner#"])],
        objects: [(id: "outer#", at: (2, 0)), (id: "inner#", at: (6, 0)), (id: "chest#", at: (11, 0))])"#;
    let maps = (0..count).flat_map(|it| {
        [("t", town), ("c", cave)].map(|(kind, map)| {
            (format!("{kind}{it}.ron"), map.replace('#', &it.to_string()).replace('X', "#"))
        })
    });
    let end = r#"(rows: ["..", ".."])"#.to_owned();
    maps.chain([("world.ron".into(), world), ("story.ron".into(), story), ("end.ron".into(), end)]).collect()
}

/// Main quests that can be done in any order.
pub fn errands(count: usize) -> Files {
    room("", &format!("quests: [{}]", each(count, r#"(id: "q#", steps: [(goal: Talk("ann"))])"#).concat()))
}

/// Quests that each wait for the one before, by the field `link`, in which `#` is the number of that one.
pub fn chain(count: usize, link: &str, is_backwards: bool) -> Files {
    let quest = format!(r#"(id: "q@", {link}, steps: [(goal: Talk("ann"))], reward: (flags: ["f@"]))"#);
    let mut quests = each(count - 1, &quest);
    quests.insert(0, r#"(id: "q0", steps: [(goal: Talk("ann"))], reward: (flags: ["f0"])), "#.into());
    if is_backwards {
        quests.reverse();
    }
    room("", &format!("quests: [{}]", quests.concat()))
}

/// A menu of questions that can each be asked once.
pub fn questions(count: usize) -> Files {
    let replies = each(count, r#"(text: "Why?", once: "asked#", then: Again)"#).concat();
    room(
        "",
        &format!(r#"quests: [(id: "q", steps: [(goal: Talk("ann"), replies: [{replies} (text: "Bye.")])])]"#),
    )
}

/// A shop that sells and buys each ware, and a hero who gets money once.
pub fn wares(count: usize) -> Files {
    let [items, sold, bought] =
        [r#"(id: "i#")"#, r#"("i#", 3)"#, r#"("i#", 1)"#].map(|it| each(count, it).concat());
    let shop = format!(r#"topics: [(shop: (money: "coin", sells: [{sold}], buys: [{bought}]))]"#);
    let quest = r#"(id: "q", steps: [(goal: Talk("ann"), reward: (items: [("coin", 20)]))])"#;
    room(&shop, &format!(r#"items: [(id: "coin"), {items}], quests: [{quest}]"#))
}
