//! `farwalk links --story`: the quests, and what opens or shuts each quest and each way, for Graphviz.

use std::{
    collections::BTreeSet,
    io::{self, Write},
};

use crate::{
    prove::{Cause, Owner, Variable, Variables},
    story::Want,
    world::{ActorId, Condition, Fact, GameWorld, ItemId, QuestId},
};

const OPENS: &str = "style=dashed";
const SHUTS: &str = "style=dashed, color=red, fontcolor=red, arrowhead=tee";

/// Nodes are named by ids, which hold no quote or backslash, so quoting needs no escapes.
struct Graph<'w> {
    world: &'w GameWorld,
    variables: Variables,
    edges: BTreeSet<String>,
}

pub(super) fn write(out: &mut impl Write, world: &GameWorld) -> io::Result<()> {
    let mut graph = Graph { world, variables: Variables::new(world), edges: BTreeSet::new() };
    writeln!(out, "digraph story {{")?;
    for (id, quest) in world.quests() {
        let style = if quest.side { "rounded" } else { "bold" };
        let outlines = if quest.ending.is_empty() { 1 } else { 2 };
        writeln!(out, "  \"{}\" [shape=box, style={style}, peripheries={outlines}];", quest.id)?;
        graph.add_quest(id);
    }
    for (_, portal) in world.portals() {
        let name = format!("portal {} in {}", portal.trigger, world[portal.scene].id);
        graph.add_condition(&name, &portal.condition);
    }
    for (_, warp) in world.warps() {
        graph.add_condition(&format!("warp {}", warp.id), &warp.condition);
    }
    for (_, scene) in world.scenes() {
        for door in scene.doors() {
            graph.add_condition(&format!("door {} in {}", door.id, scene.id), &door.condition);
        }
    }
    graph.edges.iter().try_for_each(|edge| writeln!(out, "  {edge};"))?;
    writeln!(out, "}}")
}

impl Graph<'_> {
    fn add_quest(&mut self, id: QuestId) {
        let (world, quest) = (self.world, &self.world[id]);
        for &earlier in &quest.after {
            self.edges.insert(format!("\"{}\" -> \"{}\"", world[earlier].id, quest.id));
        }
        self.add_condition(&quest.id, &quest.condition);
        for item in quest.steps.iter().filter_map(|step| step.task.demands().item()) {
            self.add_item(&quest.id, item);
        }
        self.add(self.variables.causes(Variable::Quest(id)).collect(), &quest.id, "fails", SHUTS);
    }

    fn add_condition(&mut self, to: &str, condition: &Condition) {
        for flag in condition.flags() {
            let (name, is_wanted) = (self.world.flag_name(flag), !condition.unless.contains(&flag));
            let style = |is_set| if is_set == is_wanted { OPENS } else { SHUTS };
            match self.world.fact(flag) {
                None => {
                    for is_set in [true, false] {
                        self.add(self.sources(Want::Flag(flag, is_set)), to, name, style(is_set));
                    }
                }
                Some(Fact::Done(quest) | Fact::Failed(quest) | Fact::Active(quest)) => {
                    self.add(vec![Cause::Quest(quest)], to, name, style(true));
                }
                Some(Fact::Has(item, _)) if is_wanted => self.add_item(to, item),
                Some(Fact::Has(..) | Fact::Level(_)) => {}
            }
        }
    }

    /// An item that can be gathered without limit opens nothing, since it is always to be had.
    fn add_item(&mut self, to: &str, item: ItemId) {
        if !self.world.is_renewable(item) {
            self.add(self.sources(Want::Item(item, 1)), to, &self.world[item].id, OPENS);
        }
    }

    fn sources(&self, want: Want) -> Vec<Cause> {
        self.variables.sources(self.world, want).into_iter().map(|(cause, _)| cause).collect()
    }

    fn add(&mut self, causes: Vec<Cause>, to: &str, label: &str, style: &str) {
        let others: Vec<_> =
            causes.into_iter().map(|cause| self.name(cause)).filter(|from| from != to).collect();
        self.edges
            .extend(others.iter().map(|from| format!("\"{from}\" -> \"{to}\" [label=\"{label}\", {style}]")));
    }

    fn name(&self, cause: Cause) -> String {
        let world = self.world;
        let actor = |actor: ActorId| format!("{} {}", world[actor].role.noun(), world.actor_name(actor));
        match cause {
            Cause::Quest(quest) => world[quest].id.clone(),
            Cause::Actor(id) => actor(id),
            Cause::Topic(end) => match self.variables.owners[&end] {
                Owner::Quest(quest) => world[quest].id.clone(),
                Owner::Actor(id) => actor(id),
                Owner::Timer => format!("timer {}", world.timer(end).map_or("", |timer| &timer.id)),
                Owner::Area(topic) => {
                    let scene =
                        world.scenes().find(|(_, scene)| scene.areas.iter().any(|area| area.topic == topic));
                    format!("area in {}", scene.map_or("", |(_, scene)| &scene.id))
                }
            },
        }
    }
}
