//! Brings a panel up to date in place, so that a press, the focus and a scroll position outlast any change to it.
//!
//! A panel's code describes all of its nodes. Each reuses an old node with the same components and the same `Name`
//! or, if it has none, the same [`Action`]. Only the rest are added or removed.

use bevy::{
    ecs::{archetype::ArchetypeId, component::Mutable},
    prelude::*,
};

use super::{
    Action,
    tones::{Fill, Ink, Rim, Shading},
};

pub(super) fn plugin(app: &mut App) {
    app.refreshes::<Node>()
        .refreshes::<Action>()
        .refreshes::<Text>()
        .refreshes::<TextFont>()
        .refreshes::<Ink>()
        .refreshes::<Fill>()
        .refreshes::<Rim>()
        .refreshes::<Shading>();
    app.world_mut().resource_mut::<Refreshers>().0.extend([
        replace::<TextSpan>,
        replace::<TextLayout>,
        replace::<ImageNode>,
    ] as [Refresher; 3]);
}

/// Moves one component from a node's description to the node.
type Refresher = fn(&mut EntityWorldMut, Entity);

#[derive(Resource, Default)]
struct Refreshers(Vec<Refresher>);

pub(super) trait RefreshApp {
    /// Names a component whose value is part of a node's description. Any other keeps the value that it has.
    fn refreshes<C: Component<Mutability = Mutable> + Clone + PartialEq>(&mut self) -> &mut Self;
}

impl RefreshApp for App {
    fn refreshes<C: Component<Mutability = Mutable> + Clone + PartialEq>(&mut self) -> &mut Self {
        self.world_mut().get_resource_or_init::<Refreshers>().0.push(|node, description| {
            if let Some((new, mut old)) = node.world().get::<C>(description).cloned().zip(node.get_mut::<C>())
            {
                old.set_if_neq(new);
            }
        });
        self
    }
}

/// The same for a component that cannot be compared.
fn replace<C: Component<Mutability = Mutable> + Clone>(node: &mut EntityWorldMut, description: Entity) {
    if let Some((new, mut old)) = node.world().get::<C>(description).cloned().zip(node.get_mut::<C>()) {
        *old = new;
    }
}

/// On each node that [`refresh`] has made.
#[derive(Component, Clone, PartialEq)]
struct Identity {
    slot: Entity,
    components: ArchetypeId,
    action: Option<Action>,
    name: Option<Name>,
}

/// Makes the children of `slot` as `describe` says. A slot among them keeps what was put in it.
pub(super) fn refresh(
    commands: &mut Commands,
    slot: Entity,
    describe: impl FnOnce(&mut ChildSpawnerCommands),
) {
    let description = commands.spawn(Node::default()).with_children(describe).id();
    commands.queue(move |world: &mut World| {
        if world.get_entity(slot).is_ok() {
            world.resource_scope(|world, refreshers: Mut<Refreshers>| {
                merge(world, &refreshers, slot, slot, description);
            });
        }
        world.despawn(description);
    });
}

fn children_of(world: &World, parent: Entity) -> Vec<Entity> {
    world.get::<Children>(parent).map_or_else(Vec::new, |children| children.to_vec())
}

fn identity(world: &World, slot: Entity, description: Entity) -> Identity {
    let node = world.entity(description);
    let action = node.get().cloned().filter(|_| !node.contains::<Name>());
    Identity { slot, components: node.archetype().id(), action, name: node.get().cloned() }
}

fn merge(world: &mut World, refreshers: &Refreshers, slot: Entity, parent: Entity, description: Entity) {
    let before = children_of(world, parent);
    let is_ours = |node: &Entity| world.get::<Identity>(*node).is_some_and(|it| it.slot == slot);
    let (mut spare, others): (Vec<_>, Vec<_>) = before.iter().copied().partition(is_ours);
    let mut children = Vec::new();
    for new in children_of(world, description) {
        let wanted = identity(world, slot, new);
        if let Some(index) = spare.iter().position(|&old| world.get(old) == Some(&wanted)) {
            let old = spare.remove(index);
            refreshers.0.iter().for_each(|refresher| refresher(&mut world.entity_mut(old), new));
            merge(world, refreshers, slot, old, new);
            children.push(old);
        } else {
            adopt(world, slot, new);
            children.push(new);
        }
    }
    for old in spare {
        world.despawn(old);
    }
    children.extend(others);
    for (index, child) in children.into_iter().enumerate() {
        if world.get::<Children>(parent).and_then(|it| it.get(index)) != Some(&child) {
            world.entity_mut(parent).insert_child(index, child);
        }
    }
}

fn adopt(world: &mut World, slot: Entity, node: Entity) {
    let identity = identity(world, slot, node);
    world.entity_mut(node).insert(identity);
    for child in children_of(world, node) {
        adopt(world, slot, child);
    }
}
