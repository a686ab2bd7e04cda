//! Costs, doors and warps, as the hero and travellers walk them.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use farwalk::{
    play::{Hero, Route, Stage, TravelOrder, TravelPlugin, Traveller, TravellerOrder, Walker, WorldFlags},
    world::GameWorld,
};

struct Game(App);

impl Game {
    /// The scene `a` has this map, and `b` is a small room that only the warp `charm` leads to.
    fn new(map: &str) -> Self {
        let world = r#"(version: 1, start: (scene: "a", at: (0, 0)),
            warps: [(id: "charm", to: "b", at: (0, 0), requires: ["charm"])],
            scenes: [(id: "a", map: "a.ron"), (id: "b", map: "b.ron")])"#;
        let files = [("world.ron", world), ("a.ron", map), ("b.ron", r#"(rows: ["..."])"#)];
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TravelPlugin::new(GameWorld::from_files(files).unwrap())))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .update();
        Self(app)
    }

    fn stage(&self) -> Stage {
        self.0.world().resource::<Stage>().clone()
    }

    fn order_to(&self, place: &str) -> TravelOrder {
        TravelOrder::To(self.stage().world().place(place).unwrap().into())
    }

    fn set(&mut self, flag: &str) {
        let flag = self.stage().world().flag(flag).unwrap();
        self.0.world_mut().resource_mut::<WorldFlags>().insert(flag);
    }

    fn ticks(&mut self, count: u32) {
        (0..count).for_each(|_| self.0.update());
    }

    fn hero(&mut self) -> Entity {
        self.0.world_mut().query_filtered::<Entity, With<Hero>>().single(self.0.world()).unwrap()
    }

    fn place_of(&self, entity: Entity) -> String {
        let stage = self.stage();
        stage.world().place_name(self.0.world().get::<Walker>(entity).unwrap().place(stage.world()))
    }

    /// Sends the hero to `place`, and returns the ticks that his journey takes.
    fn walk_to(&mut self, place: &str) -> usize {
        let order = self.order_to(place);
        self.0.world_mut().write_message(order);
        let has_ended = |_| {
            self.0.update();
            self.0.world().resource::<Route>().goal().is_none()
        };
        (0..10_000).position(has_ended).unwrap() + 1
    }
}

#[test]
fn a_walk_takes_time_in_proportion_to_its_length() {
    let legend = r#"{'=': (ground: "paving", cost: 0.5), '~': (ground: "field", cost: 3.0)}"#;
    for (row, length) in [(".........", 8.0), ("=========", 4.0), (".~~~====.", 12.0)] {
        let ticks = Game::new(&format!(r#"(legend: {legend}, rows: ["{row}"])"#)).walk_to("a:8,0");
        assert!((ticks as f32 - length * 64.0 / 4.5).abs() <= 1.0, "{row} took {ticks} ticks");
    }
}

#[test]
fn a_warp_is_taken_once_its_flag_is_set() {
    let mut game = Game::new(r#"(rows: ["..."])"#);
    let hero = game.hero();
    game.walk_to("b:2,0");
    assert_eq!(game.place_of(hero), "a:0,0");
    game.set("charm");
    game.walk_to("b:2,0");
    assert_eq!(game.place_of(hero), "b:2,0");
}

#[test]
fn a_door_that_shuts_at_any_moment_leaves_nobody_in_it_and_both_go_round() {
    let map = r#"(rows: [".......", "..###..", "......."], doors: [(id: "d", at: (2, 0), size: (3, 1), unless: ["shut"])])"#;
    for delay in (0..130).step_by(3) {
        let mut game = Game::new(map);
        let (hero, order) = (game.hero(), game.order_to("a:6,0"));
        let courier = game.0.world_mut().spawn(Traveller::new("courier")).id();
        game.0.world_mut().write_message(order.clone());
        game.0.world_mut().write_message(TravellerOrder(courier, order));
        game.ticks(delay);
        game.set("shut");
        game.ticks(400);
        assert_eq!([hero, courier].map(|who| game.place_of(who)), ["a:6,0"; 2], "after {delay} ticks");
    }

    let mut game = Game::new(map);
    let hero = game.hero();
    game.walk_to("a:4,0");
    game.set("shut");
    game.ticks(64);
    assert_eq!(game.place_of(hero), "a:5,0");
}
