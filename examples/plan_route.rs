//! Plans a route with no Bevy: `cargo run --example plan_route --no-default-features`.

use farwalk::{
    nav::Planner,
    world::{Flags, GameWorld, Policy},
};

const WORLD: &str = r#"(
    version: 1,
    start: (scene: "harbour", at: (0, 0)),
    scenes: [
        (id: "harbour", map: "harbour.ron", portals: [
            (trigger: "ferry", to: "isle", at: (0, 1), cost: 25.0, requires: ["ticket"]),
        ]),
        (id: "isle", map: "isle.ron"),
    ],
)"#;
const HARBOUR: &str = r#"(rows: ["..#...", "..#...", "......"], triggers: [(id: "ferry", at: (5, 0))])"#;
const ISLE: &str = r#"(rows: ["....", "...."])"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // `GameWorld::load` reads the same files from a folder.
    let files = [("world.ron", WORLD), ("harbour.ron", HARBOUR), ("isle.ron", ISLE)];
    let planner = Planner::new(GameWorld::from_files(files)?);
    let world = planner.world();
    let goal = world.place("isle:3,0")?;

    let with_ticket: Flags = world.flag("ticket").into_iter().collect();
    for flags in [Flags::default(), with_ticket] {
        match planner.plan(world.start(), goal, Policy::Fewest, &flags) {
            Err(reason) => println!("No route: {}.", reason.explain(world)),
            Ok(plan) => {
                println!("A route of length {:.1}:", plan.length);
                for leg in &plan.legs {
                    let steps = planner.path(leg).map_or(0, |cells| cells.len());
                    println!("  {}: {} to {} in {steps} steps", world[leg.scene].id, leg.from, leg.to);
                }
            }
        }
    }
    Ok(())
}
