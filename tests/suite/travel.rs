//! `TravelPlugin` in an app of its own, from the order to the arrival.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use farwalk::{
    nav::{Goal, NoRoute},
    play::{
        Arrived, Hero, PlaySet, Route, SceneChanged, Stage, Teleport, TravelFailed, TravelOrder,
        TravelPlugin, Walker, WorldFlags,
    },
    world::{GameWorld, Place},
};

/// Three open scenes in a row, with a gate that leads from the first straight to the last.
fn three_scenes() -> GameWorld {
    let map = |triggers: &str| {
        format!("(rows: [{}], triggers: [{triggers}])", format!("\"{}\",", ".".repeat(90)).repeat(90))
    };
    let world = r#"(version: 1, start: (scene: "1", at: (10, 20)), scenes: [
        (id: "1", map: "1.ron", portals: [
            (trigger: "on", to: "2", at: (30, 40)),
            (trigger: "gate", to: "3", at: (70, 20), requires: ["key"]),
        ]),
        (id: "2", map: "2.ron", portals: [(trigger: "on", to: "3", at: (10, 30))]),
        (id: "3", map: "3.ron"),
    ])"#;
    let files = [
        ("world.ron", world.to_owned()),
        ("1.ron", map(r#"(id: "on", at: (20, 80)), (id: "gate", at: (60, 20))"#)),
        ("2.ron", map(r#"(id: "on", at: (80, 50))"#)),
        ("3.ron", map("")),
    ];
    GameWorld::from_files(files).unwrap()
}

/// What has happened, and where the hero was after each tick.
#[derive(Resource, Default)]
struct Log {
    landings: Vec<String>,
    end: Option<Result<String, TravelFailed>>,
    track: Vec<Vec2>,
}

fn record(
    stage: Res<Stage>,
    hero: Single<&Walker, With<Hero>>,
    mut changes: MessageReader<SceneChanged>,
    mut arrivals: MessageReader<Arrived>,
    mut failures: MessageReader<TravelFailed>,
    mut log: ResMut<Log>,
) {
    let name = |place| stage.world().place_name(place);
    if log.end.is_none() {
        log.track.push(hero.position());
    }
    log.landings.extend(changes.read().map(|change| name(change.to)));
    for end in arrivals.read().map(|arrived| Ok(name(arrived.at))).chain(failures.read().cloned().map(Err)) {
        log.end = Some(end);
    }
}

struct Traveller(App);

impl Traveller {
    fn bound_for(goal: &str) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TravelPlugin::new(three_scenes())))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(8))
            .init_resource::<Log>()
            .add_systems(FixedUpdate, record.in_set(PlaySet::React));
        let mut traveller = Self(app);
        traveller.order(goal);
        traveller.frames(1);
        traveller
    }

    fn place(&self, text: &str) -> Place {
        self.0.world().resource::<Stage>().world().place(text).unwrap()
    }

    fn order(&mut self, goal: &str) {
        let goal = self.place(goal).into();
        self.0.world_mut().write_message(TravelOrder::To(goal));
    }

    fn set_key(&mut self, is_set: bool) {
        let key = self.0.world().resource::<Stage>().world().flag("key").unwrap();
        let mut flags = self.0.world_mut().resource_mut::<WorldFlags>();
        if is_set { flags.insert(key) } else { flags.remove(key) }
    }

    fn log(&self) -> &Log {
        self.0.world().resource()
    }

    fn legs(&self) -> Vec<String> {
        let world = self.0.world().resource::<Stage>().world();
        self.0
            .world()
            .resource::<Route>()
            .legs()
            .map(|leg| format!("{}: {} to {}", world[leg.scene].id, leg.from, leg.to))
            .collect()
    }

    fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.0.update();
        }
    }

    fn until(&mut self, is_done: impl Fn(&Log) -> bool) {
        let finished = (0..50_000).any(|_| {
            self.frames(1);
            is_done(self.log())
        });
        assert!(finished, "the journey does not end");
    }

    fn end(&mut self) -> Result<String, TravelFailed> {
        self.until(|log| log.end.is_some());
        self.log().end.clone().unwrap()
    }
}

#[test]
fn each_scene_change_pops_the_next_leg() {
    let legs = ["1: 10,20 to 20,80", "2: 30,40 to 80,50", "3: 10,30 to 80,20"];
    let mut hero = Traveller::bound_for("3:80,20");
    for popped in 0..3 {
        hero.until(|log| log.landings.len() == popped);
        assert_eq!(hero.legs(), legs[popped..]);
    }
    assert_eq!(hero.end(), Ok("3:80,20".into()));
    assert_eq!(hero.log().landings, ["2:30,40", "3:10,30"]);
    assert!(hero.legs().is_empty());
}

#[test]
fn stopping_finishes_the_step_and_clears_the_route() {
    let mut hero = Traveller::bound_for("3:80,20");
    hero.frames(10);
    hero.0.world_mut().write_message(TravelOrder::Stop);
    let stopped_at = *hero.log().track.last().unwrap();
    hero.frames(30);
    let rest = *hero.log().track.last().unwrap();
    assert!(rest.distance(stopped_at) < 1.5 && rest.fract() == Vec2::splat(0.5));
    assert!(hero.legs().is_empty() && hero.log().end.is_none());
}

#[test]
fn a_new_target_in_mid_step_keeps_one_speed_in_every_direction() {
    let mut hero = Traveller::bound_for("3:80,20");
    for goal in ["1:40,40", "1:0,30", "1:30,0", "1:0,0", "1:50,25", "1:12,70", "1:12,2"] {
        hero.order(goal);
        hero.frames(7);
    }
    assert_eq!(hero.end(), Ok("1:12,2".into()));
    let strides: Vec<_> = hero.log().track.windows(2).map(|pair| pair[0].distance(pair[1]) * 64.0).collect();
    assert!(strides.iter().all(|&speed| speed < 4.51), "he never jumps");
    // Only a tick that rounds a corner covers less ground.
    assert!(strides.iter().filter(|&&speed| speed < 4.49).count() < 12);
}

#[test]
fn an_order_given_while_stepping_onto_a_portal_is_planned_from_its_landing() {
    for delay in 0..12 {
        let mut hero = Traveller::bound_for("3:80,20");
        hero.0.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        let near_portal = hero.place("1:20,78");
        hero.0.world_mut().write_message(Teleport(near_portal));
        hero.until(|log| log.track.last().is_some_and(|at| at.y > 79.6));
        hero.frames(delay * 2);
        hero.order("2:31,41");
        assert_eq!(hero.end(), Ok("2:31,41".into()));
        assert_eq!(hero.log().landings, ["1:20,78", "2:30,40"]);
    }
}

#[test]
fn turning_up_elsewhere_plans_again() {
    let mut hero = Traveller::bound_for("3:80,20");
    hero.frames(5);
    let elsewhere = hero.place("2:70,50");
    hero.0.world_mut().write_message(Teleport(elsewhere));
    hero.frames(1);
    assert_eq!(hero.legs(), ["2: 70,50 to 80,50", "3: 10,30 to 80,20"]);
    assert_eq!(hero.end(), Ok("3:80,20".into()));
}

#[test]
fn a_portal_that_opens_is_taken_and_one_that_locks_is_not() {
    for (locks_again, landings) in [(false, &["3:70,20"][..]), (true, &["2:30,40", "3:10,30"])] {
        let mut hero = Traveller::bound_for("3:80,20");
        hero.frames(5);
        hero.set_key(true);
        hero.frames(20);
        assert_eq!(hero.legs().len(), 2);
        hero.set_key(!locks_again);
        assert_eq!(hero.end(), Ok("3:80,20".into()));
        assert_eq!(hero.log().landings, landings);
    }
}

#[test]
fn a_journey_whose_only_way_locks_says_so() {
    let mut hero = Traveller::bound_for("1:11,20");
    let gate = hero.0.world().resource::<Stage>().world().portals().nth(1).unwrap().0;
    hero.set_key(true);
    hero.0.world_mut().write_message(TravelOrder::To(Goal::Portal(gate)));
    hero.frames(20);
    hero.set_key(false);
    assert!(matches!(hero.end(), Err(TravelFailed::NoRoute(NoRoute::Blocked(_)))));
}

#[test]
fn a_hero_who_is_always_sent_back_gives_up() {
    let mut hero = Traveller::bound_for("3:80,20");
    let back = hero.place("1:20,75");
    hero.0.add_systems(
        Update,
        move |mut changes: MessageReader<SceneChanged>, mut teleports: MessageWriter<Teleport>| {
            teleports
                .write_batch(changes.read().filter(|change| change.portal.is_some()).map(|_| Teleport(back)));
        },
    );
    assert_eq!(hero.end(), Err(TravelFailed::GoingInCircles));
}

#[test]
fn every_frame_rate_gives_the_same_journey() {
    let tracks = [7, 33, 200].map(|milliseconds| {
        let mut hero = Traveller::bound_for("2:40,45");
        hero.0.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(milliseconds)));
        assert_eq!(hero.end(), Ok("2:40,45".into()));
        hero.log().track.clone()
    });
    assert!(tracks[0] == tracks[1] && tracks[1] == tracks[2]);
}
