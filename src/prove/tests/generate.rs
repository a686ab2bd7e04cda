//! Small random worlds that use every kind of condition, reward, goal and way.

use fastrand::Rng;

use crate::world::GameWorld;

const SCENES: [&str; 3] = ["a", "b", "c"];
const FLAGS: [&str; 3] = ["f", "g", "h"];
const ITEMS: [&str; 2] = ["coin", "bun"];
const QUESTS: [&str; 3] = ["q0", "q1", "q2"];
const HOSTS: [&str; 4] = ["ann", "bo", "lever", "bush"];

/// Each scene is a corridor with a portal at either end, and with alcoves in which actors stand.
/// Doors may cut it at columns 2 and 3, and an area at column 4, where there may be a way round.
const LANDINGS: [&str; 3] = ["(1, 1)", "(4, 1)", "(5, 1)"];
const ALCOVES: [&str; 2] = ["(1, 0)", "(5, 0)"];

/// The worlds of the seeds from this one up also have a counter, timers, the day, `|` in conditions, and jumps.
pub const FIRST_TIMED: u64 = 1_000_000;

struct Writer {
    rng: Rng,
    /// The chance in a hundred that something has a condition, and that a reward has any one part.
    conditions: u8,
    rewards: u8,
    /// It also has levers, areas on portals, lines of every kind, those who stroll and chase, and more main quests,
    /// rounds and replies that are offered again.
    is_tangled: bool,
    is_timed: bool,
}

/// The files of a world.
pub fn files(seed: u64) -> Vec<(String, String)> {
    files_of_kind(seed, false)
}

pub fn files_of_kind(seed: u64, is_tangled: bool) -> Vec<(String, String)> {
    let mut rng = Rng::with_seed(seed);
    let mut writer = Writer {
        conditions: rng.u8(5..40),
        rewards: rng.u8(5..25),
        rng,
        is_tangled,
        is_timed: seed >= FIRST_TIMED,
    };
    let mut files = vec![("world.ron".into(), writer.world()), ("story.ron".into(), writer.story())];
    files.extend(writer.maps());
    files
}

pub fn world(seed: u64) -> GameWorld {
    GameWorld::from_files(files(seed)).unwrap_or_else(|error| panic!("seed {seed}: {error}"))
}

impl Writer {
    fn chance(&mut self, in_a_hundred: u8) -> bool {
        self.rng.u8(..100) < in_a_hundred
    }

    fn tangles(&mut self, in_a_hundred: u8) -> bool {
        self.is_tangled && self.chance(in_a_hundred)
    }

    fn if_timed(&mut self, in_a_hundred: u8, text: impl FnOnce(&mut Self) -> String) -> String {
        if self.is_timed { self.maybe(in_a_hundred, text) } else { String::new() }
    }

    fn pick(&mut self, names: &[&'static str]) -> &'static str {
        names[self.rng.usize(..names.len())]
    }

    fn maybe(&mut self, in_a_hundred: u8, text: impl FnOnce(&mut Self) -> String) -> String {
        if self.chance(in_a_hundred) { text(self) } else { String::new() }
    }

    fn several(
        &mut self,
        counts: std::ops::Range<usize>,
        mut text: impl FnMut(&mut Self) -> String,
    ) -> String {
        (0..self.rng.usize(counts)).map(|_| text(self) + ", ").collect()
    }

    fn name(&mut self) -> String {
        if self.is_timed && self.chance(45) {
            return self.pick(&["night", "night", "night", "clock", "has:trust", "has:trust:2"]).into();
        }
        if self.tangles(40) {
            return self.pick(&["up", "up", "out"]).into();
        }
        match self.rng.u8(..11) {
            0..5 => self.pick(&FLAGS).into(),
            5..8 => format!("{}:{}", self.pick(&["done", "done", "failed", "active"]), self.pick(&QUESTS)),
            8..10 => format!("has:{}:{}", self.pick(&ITEMS), self.rng.u8(1..3)),
            _ => "level:2".into(),
        }
    }

    fn firm_condition(&mut self) -> String {
        if self.is_timed && self.chance(25) {
            return format!(r#"requires: ["{}|{}"], "#, self.name(), self.name());
        }
        match self.rng.u8(..7) {
            0..4 => format!("requires: [{:?}], ", self.name()),
            4..6 => format!("unless: [{:?}], ", self.name()),
            _ => format!("requires: [{:?}], unless: [{:?}], ", self.name(), self.name()),
        }
    }

    fn condition(&mut self) -> String {
        self.maybe(self.conditions, Self::firm_condition)
    }

    fn place(&mut self) -> String {
        format!("scene: {:?}, at: {}", self.pick(&SCENES), self.pick(&LANDINGS))
    }

    fn amount(&mut self) -> String {
        format!(
            "({:?}, {})",
            if self.is_timed && self.chance(40) { "trust" } else { self.pick(&ITEMS) },
            self.rng.u8(1..3)
        )
    }

    fn reward(&mut self) -> String {
        let often = self.rewards;
        let parts = [
            self.maybe(often, |it| format!("take: [{}], ", it.amount())),
            self.maybe(often / 2, |it| format!("clear: [{:?}], ", it.pick(&FLAGS))),
            self.maybe(often * 2, |it| {
                format!(
                    "flags: [{:?}], ",
                    if it.is_timed && it.chance(45) { "clock" } else { it.pick(&FLAGS) }
                )
            }),
            self.maybe(often, |it| format!("items: [{}], ", it.amount())),
            self.maybe(often / 2, |_| "xp: 25, ".into()),
            self.maybe(often / 4, |it| format!("fail: [{:?}], ", it.pick(&QUESTS))),
            self.maybe(often / 4, |it| format!("move_to: ({}), ", it.place())),
        ];
        format!("reward: ({}), ", parts.concat())
    }

    /// The field `name`, with a line that may have a condition.
    fn lines(&mut self, name: &str) -> String {
        match (self.tangles(25), self.tangles(30)) {
            (false, _) => String::new(),
            (true, false) => format!(r#"{name}: [("", "Hm.")], "#),
            (true, true) => format!(r#"{name}: [If({}say: [("", "Hm.")])], "#, self.firm_condition()),
        }
    }

    fn replies(&mut self, depth: u8) -> String {
        let reply = |it: &mut Self| {
            let rest = if it.is_timed && it.chance(15) {
                r#"goto: "shared""#.into()
            } else if depth > 0 && it.chance(10) {
                it.replies(depth - 1)
            } else {
                let (reward, then) =
                    (it.reward(), it.pick(&["Finish", "Finish", "Finish", "Again", "Later"]));
                format!(
                    "{reward}{}{}then: {}",
                    it.lines("say"),
                    it.lines("afterwards"),
                    if it.tangles(30) { "Again" } else { then }
                )
            };
            format!(r#"(text: "Yes.", {}{rest})"#, it.condition())
        };
        format!("replies: [{}], ", self.several(1..3, reply))
    }

    /// The fields of a topic or an area.
    fn topic(&mut self) -> String {
        let once = self.maybe(25, |it| format!("once: {:?}, ", it.pick(&FLAGS)));
        let rest = if self.chance(40) { self.replies(1) } else { self.reward() + &self.lines("afterwards") };
        format!("{}{once}{rest}", self.condition())
    }

    fn topics(&mut self) -> String {
        let topics = self.several(0..3, |it| format!("({}{})", it.lines("say"), it.topic()));
        let shop = r#"(shop: (money: "coin", sells: [("bun", 2)], buys: [("bun", 1)]))"#;
        format!("topics: [{topics}{}]", self.maybe(10, |_| shop.into()))
    }

    /// The topics of someone who may be all that sets and clears `flag`.
    fn switch(&mut self, flag: &str) -> String {
        if !self.tangles(70) {
            return self.topics();
        }
        let [set, clear] = ["flags", "clear"].map(|change| {
            let more = self.maybe(10, |it| format!("items: [{}]", it.amount()));
            format!("{}reward: ({change}: [{flag:?}], {more})", self.maybe(10, |_| r#"once: "f", "#.into()))
        });
        match self.rng.u8(..5) {
            0 => format!("topics: [({set})]"),
            1 => format!(
                r#"topics: [(replies: [(text: "On.", {set}, then: Again), (text: "Off.", {clear})])]"#
            ),
            _ => format!("topics: [(unless: [{flag:?}], {set}), ({clear})]"),
        }
    }

    fn step(&mut self) -> String {
        let (item, count) = (self.pick(&ITEMS), self.rng.u8(1..3));
        let goal = match self.rng.u8(..12) {
            0..3 => format!("Talk({:?})", self.pick(&HOSTS[..2])),
            3..5 => format!("Use({:?})", self.pick(&HOSTS[2..])),
            5 => format!(r#"Defeat("boar", {count})"#),
            6..8 => format!("Gather({item:?}, {count})"),
            8 => format!("Reach({})", self.place()),
            9 => format!("Reach(scene: {:?})", self.pick(&SCENES)),
            10 => format!(r#"Escort(who: "bo", {})"#, self.place()),
            _ => format!("Deliver(item: {item:?}, count: {count}, to: {:?})", self.pick(&HOSTS[..2])),
        };
        let say = self.maybe(25, |_| r#"say: [("hero", "Hm.")], "#.into());
        let say = if say.is_empty() { self.lines("say") } else { say } + &self.lines("afterwards");
        let (condition, replies) =
            (self.maybe(self.conditions / 2, Self::firm_condition), self.maybe(20, |it| it.replies(1)));
        format!("(goal: {goal}, {condition}{say}{replies}{})", self.reward())
    }

    fn quest(&mut self, index: usize) -> String {
        let fields = [
            self.maybe(if index > 0 { 30 } else { 0 }, |it| {
                format!("after: [{:?}], ", it.pick(&QUESTS[..index]))
            }),
            self.maybe(
                if index == 0 {
                    0
                } else if self.is_tangled {
                    45
                } else {
                    70
                },
                |_| "side: true, ".into(),
            ),
            self.maybe(15, |_| "offered: true, ".into()),
            self.maybe(20, |_| r#"ending: ["The end."], "#.into()),
            self.maybe(self.conditions / 2, Self::firm_condition),
            self.reward(),
        ];
        format!(
            "(id: {:?}, {}steps: [{}]),\n",
            QUESTS[index],
            fields.concat(),
            self.several(1..3, Self::step)
        )
    }

    fn story(&mut self) -> String {
        let company = match self.rng.u8(..6) {
            0 => format!("follows: ({}), ", self.firm_condition()),
            1 => format!("rounds: [({}, {})], ", self.place(), self.if_timed(70, Self::firm_condition)),
            2 => "walks: true, ".into(),
            3 if self.is_tangled => format!("rounds: [({}), ({})], ", self.place(), self.place()),
            4 if self.is_tangled => "strolls: 3, ".into(),
            _ => String::new(),
        };
        let body =
            if self.tangles(40) { "health: 12, fierce: true, roams: 1, respawns: 4" } else { "health: 1" };
        let drops = self.several(0..2, |it| format!("({:?}, {})", it.pick(&ITEMS), it.pick(&["0.5", "1.0"])));
        let timed = self.if_timed(100, Self::timers_and_shared_topic);
        let area = |it: &mut Self| {
            let (scene, trigger) = (it.pick(&SCENES), it.maybe(75, |_| r#"trigger: "middle", "#.into()));
            let trigger = if it.tangles(40) { r#"trigger: "edge", "#.into() } else { trigger };
            let (say, topic) = (it.maybe(40, |_| r#"say: [("", "Hm.")], "#.into()), it.topic());
            let is_aside = !topic.contains("replies") && it.chance(25);
            format!("(scene: {scene:?}, aside: {is_aside}, {trigger}{say}{topic})")
        };
        format!(
            r#"(items: [(id: "coin"), (id: "bun", heals: 5){}], {timed}
            characters: [(id: "ann", figure: "elder", {company}{}), (id: "bo", figure: "monk", {})],
            objects: [(id: "lever", prop: "chest", {}), (id: "bush", prop: "chest", gives: {:?}, {})],
            monsters: [(id: "boar", figure: "boar", {body}, damage: {}, xp: {}, drops: [{drops}], {})],
            areas: [{}],
            quests: [{}])"#,
            if self.is_timed { r#", (id: "trust", counter: true)"# } else { "" },
            self.topics(),
            self.switch("out"),
            self.switch("up"),
            self.pick(&ITEMS),
            self.topics(),
            self.rng.u8(..2),
            self.pick(&["0", "25"]),
            self.reward(),
            self.several(0..3, area),
            [0, 1, 2].map(|index| self.quest(index)).concat(),
        )
    }

    fn timers_and_shared_topic(&mut self) -> String {
        let [outer, inner] = [(); 2].map(|()| format!("{}{}", self.condition(), self.reward()));
        format!(
            r#"timers: [(id: "clock", seconds: 7.25, {}{})],
            topics: [(id: "shared", say: [("", "Hm.")], replies: [(text: "Yes.", {outer}then: {}), (text: "More.", replies: [
                (text: "Yes.", {inner}then: {}), (text: "Back.", {}goto: "shared")])])],"#,
            self.lines("say"),
            self.reward(),
            self.pick(&["Finish", "Again"]),
            self.pick(&["Finish", "Again"]),
            self.reward(),
        )
    }

    fn world(&mut self) -> String {
        let scenes = [0, 1, 2].map(|index| {
            let portals = [("west", 2), ("east", 1)].map(|(trigger, onward)| {
                let to = if self.chance(85) { SCENES[(index + onward) % 3] } else { self.pick(&SCENES) };
                let toll = self.maybe(self.conditions / 3, |_| r#"toll: ("coin", 1)"#.into());
                format!(
                    "(trigger: {trigger:?}, to: {to:?}, at: {}, {}{toll}), ",
                    self.pick(&LANDINGS),
                    self.condition()
                )
            });
            let haven = self.maybe(35, |it| format!("haven: {}, ", it.pick(&LANDINGS)));
            let (id, warps) = (SCENES[index], self.chance(70));
            format!(
                "(id: {id:?}, map: \"{id}.ron\", {haven}warps: {warps}, portals: [{}]),\n",
                portals.concat()
            )
        });
        let warp = self.maybe(25, |it| {
            format!(
                r#"(id: "w", to: {:?}, at: {}, {})"#,
                it.pick(&SCENES),
                it.pick(&LANDINGS),
                it.firm_condition()
            )
        });
        format!(
            r#"(version: 1, start: (scene: "a", at: (1, 1)), story: ["story.ron"], warps: [{warp}], {} scenes: [{}])"#,
            self.if_timed(85, |_| "day: (daylight: 40.25, night: 30.25),".into()),
            scenes.concat()
        )
    }

    fn maps(&mut self) -> Vec<(String, String)> {
        let mut alcoves: Vec<_> = (0..3).flat_map(|scene| ALCOVES.map(|at| (scene, at))).collect();
        self.rng.shuffle(&mut alcoves);
        // For each scene: its characters, objects and spawns.
        let mut lists: [[String; 3]; 3] = Default::default();
        for (id, (scene, at)) in ["ann", "ann", "bo", "lever", "bush", "boar"].into_iter().zip(alcoves) {
            let (list, key) = match id {
                "ann" | "bo" => (0, "id"),
                "boar" => (2, "monster"),
                _ => (1, "id"),
            };
            // An object blocks its cell, so its condition must be a single name.
            let condition = Some(self.condition())
                .filter(|it| list != 1 || (it.matches('[').count() == 1 && !it.contains('|')));
            lists[scene][list] +=
                &[format!("({key}: {id:?}, at: {at}, "), condition.unwrap_or_default(), "), ".into()]
                    .concat();
        }
        let map = |(id, [characters, objects, spawns]): (&str, [String; 3])| {
            let door = |it: &mut Self, at| {
                it.maybe(it.conditions, |it| {
                    format!("(id: \"door{at}\", at: ({at}, 1), {}), ", it.firm_condition())
                })
            };
            let first = if self.tangles(30) {
                format!(r#"(id: "gate", at: (3, 1), {}: ["up"]), "#, self.pick(&["requires", "unless"]))
            } else {
                door(self, 3)
            };
            let doors = first + &self.maybe(30, |it| door(it, 2));
            let edge = if self.is_tangled { r#"(id: "edge", at: (6, 1))"# } else { "" };
            let text = format!(
                r##"(rows: ["#.###.#", ".......", {:?}], doors: [{doors}],
                triggers: [(id: "west", at: (0, 1)), (id: "east", at: (6, 1)), (id: "middle", at: (4, 1)), {edge}],
                characters: [{characters}], objects: [{objects}], spawns: [{spawns}])"##,
                self.pick(&["#######", "#######", "###...#"]),
            );
            (format!("{id}.ron"), text)
        };
        SCENES.into_iter().zip(lists).map(map).collect()
    }
}
