//! Custom properties: lists, classes, empty values and texts, and the warnings for those that do nothing.

use super::{Files, edit, files, ground, layer, load_cleanly, map, properties, scene, walls};
use crate::{
    load::Loaded,
    world::{GameWorld, Phrase},
};

const GATE: &str = r#"type="door" name="gate" x="64" y="0" width="32" height="32""#;

fn object(attributes: &str, inside: &str) -> String {
    format!("<objectgroup><object {attributes}>{inside}</object></objectgroup>")
}

/// A tileset whose one tile has the id 9.
fn tile(inside: &str) -> String {
    format!(r#"<tileset firstgid="9"><tile id="0">{inside}<image source="art/post.png"/></tile></tileset>"#)
}

fn xml_gate(list: &str) -> Files {
    files(map(&(ground() + &object(GATE, &format!("<properties>{list}</properties>")))), (0, 0))
}

fn json_gate(list: &str) -> Files {
    let map = format!(
        r#"{{"orientation": "isometric", "width": 4, "height": 1, "tilewidth": 64, "tileheight": 32,
        "tilesets": [{{"firstgid": 1, "source": "art/ground.tsx"}}], "layers": [
        {{"type": "tilelayer", "data": [1, 1, 1, 1]}}, {{"type": "objectgroup", "objects": [
        {{"type": "door", "name": "gate", "x": 64, "width": 32, "height": 32, "properties": [{list}]}}]}}]}}"#
    );
    files(map, (0, 0))
}

/// A world that loads, whatever warnings it has.
#[track_caller]
fn load(files: Files) -> GameWorld {
    Loaded::from_files(files).into_result().unwrap()
}

/// Whether the door has a condition that requires these flags and forbids those.
#[track_caller]
fn assert_condition(world: &GameWorld, requires: &[&str], unless: &[&str]) {
    let flags = |names: &[&str]| names.iter().map(|name| world.flag(name).unwrap()).collect::<Vec<_>>();
    let condition = &scene(world).doors()[0].condition;
    assert_eq!((&condition.requires, &condition.unless), (&flags(requires), &flags(unless)));
}

#[test]
fn a_list_is_a_condition() {
    for files in [
        xml_gate(
            r#"<property name="requires" type="list"><item value="a"/>
            <item type="list"><item>b, 钥匙</item><item value=""/></item></property>"#,
        ),
        json_gate(
            r#"{"name": "requires", "type": "list", "value": [{"type": "string", "value": "a"},
            {"type": "list", "value": [{"type": "string", "value": "b, 钥匙"}]}]}"#,
        ),
    ] {
        assert_condition(&load_cleanly(files), &["a", "b", "钥匙"], &[]);
    }
}

#[test]
fn the_members_of_a_class_are_properties_unless_the_object_has_its_own() {
    for files in [
        xml_gate(
            r#"<property name="unless" value="own"/><property name="lock" type="class"><properties>
            <property name="unless" value="member"/><property name="colour" value="red"/>
            <property name="inner" type="class"><properties>
            <property name="requires" type="list"><item value="a"/></property>
            </properties></property></properties></property>"#,
        ),
        json_gate(
            r#"{"name": "unless", "value": "own"}, {"name": "lock", "type": "class", "value": {"unless": "member",
            "image": "red.png", "tiles": {"a": 1}, "inner": {"requires": [{"type": "string", "value": "a"}]}}}"#,
        ),
    ] {
        assert_condition(&load_cleanly(files), &["a"], &["own"]);
    }
    let class = format!(
        r#"<properties><property name="wall" type="class">{}</property></properties>"#,
        properties("wall=true")
    );
    let body = tile(&class) + &ground() + &layer("", "0,9,0,0, 0,0,0,0, 0,0,0,0");
    assert_eq!(walls(&load_cleanly(files(map(&body), (0, 0)))), ".#.. .... ....");
}

#[test]
fn an_empty_value_clears_what_would_be_inherited() {
    let template =
        format!("<template><object>{}</object></template>", properties("requires=key unless=alarm"));
    for (mut files, class) in [
        (xml_gate(r#"<property name="requires" value=""/>"#), r#"type="door""#),
        (xml_gate(r#"<property name="requires" type="list"/>"#), r#"type="door""#),
        (json_gate(r#"{"name": "requires", "value": ""}"#), r#""type": "door""#),
        (json_gate(r#"{"name": "requires", "type": "list", "value": []}"#), r#""type": "door""#),
    ] {
        let link = if class.contains(':') { r#", "template": "gate.tx""# } else { r#" template="gate.tx""# };
        edit(&mut files, "map.tmx", class, &(class.to_owned() + link));
        files.insert("gate.tx".into(), template.clone().into());
        assert_condition(&load_cleanly(files), &[], &["alarm"]);
    }
    let tileset = tile(&properties("terrain=")).replace("<tile ", &(properties("terrain=pond") + "<tile "));
    let body = tileset + &layer("", "1,9,1,1, 1,1,1,1, 1,1,1,1");
    assert_eq!(walls(&load_cleanly(files(map(&body), (0, 0)))), ".... .... ....");
}

#[test]
fn a_doors_text_may_be_given_by_language() {
    let xml = |text: &str| {
        xml_gate(&format!(r#"<property name="requires" value="a"/><property name="locked_text" {text}"#))
    };
    let json = |text: &str| {
        json_gate(&format!(r#"{{"name": "requires", "value": "a"}}, {{"name": "locked_text", {text}}}"#))
    };
    let text = |world: GameWorld| scene(&world).doors()[0].locked.clone().unwrap();
    for files in [
        xml(r#"value="{&quot;en&quot;: &quot;Shut&quot;, &quot;fr&quot;: &quot;Fermé&quot;}"/>"#),
        xml(">{\"en\": \"Shut\",\r\n \"fr\": \"Fermé\",}</property>"),
        xml(&format!(r#"type="class">{}</property>"#, properties("en=Shut fr=Fermé de="))),
        json(r#""value": "{\"en\": \"Shut\", \"fr\": \"Fermé\"}""#),
        json(r#""type": "class", "value": {"en": "Shut", "fr": "Fermé"}"#),
    ] {
        let text = text(load(files));
        assert_eq!((text.english(), text.in_first_of(&["fr".into()])), ("Shut", "Fermé"));
    }
    assert_eq!(text(load_cleanly(xml(r#"value="{sigh} Shut"/>"#))), Phrase::Plain("{sigh} Shut".into()));
    let report = Loaded::from_files(xml(r#"value="{en: Shut}"/>"#)).report;
    assert!(report.errors() == 0 && report.to_string().contains("map.tmx:3"), "{report}");
}

#[test]
fn a_mistake_in_a_list_or_a_class_is_an_error_that_does_not_stop_the_world() {
    for (property, error) in [
        (r#"name="requires" type="list"><item value="done:nothing"/>"#.to_owned(), "unknown quest"),
        (format!(r#"name="rules" type="class">{}"#, properties("requires=a shut_prop=pale")), "unknown prop"),
        (format!(r#"name="rules" type="class">{}"#, properties("requires=a wall=maybe")), "`wall` must be"),
    ] {
        let released = format!(r#"<property name="unless" value="b"/><property {property}</property>"#);
        let loaded = Loaded::from_files(xml_gate(&released));
        assert!(loaded.world.is_some() && loaded.report.errors() == 0, "{}", loaded.report);
        let report = crate::check::check(loaded);
        assert!(
            report.error_lines().any(|line| line.starts_with(&format!("map.tmx:3: {error}"))),
            "{report}"
        );
    }
}

#[test]
fn a_world_of_release_2_opens_as_it_did_if_a_list_or_a_class_would_wall_its_start() {
    for property in [
        r#"name="wall" type="list"><item value="true"/>"#.to_owned(),
        format!(r#"name="rules" type="class">{}"#, properties("wall=true")),
    ] {
        let tile = tile(&format!("<properties><property {property}</property></properties>"));
        let map = map(&(tile + &ground() + &layer("", "9,0,0,0, 0,0,0,0, 0,0,0,0")));
        let walls_from = |start| walls(&Loaded::from_files(files(&*map, start)).into_result().unwrap());
        assert_eq!([walls_from((1, 0)), walls_from((0, 0))], ["#... .... ....", ".... .... ...."]);
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("art")).unwrap();
        for (name, bytes) in files(&*map, (0, 0)) {
            std::fs::write(folder.path().join(name), bytes).unwrap();
        }
        assert_eq!(Loaded::with_texts(Some(folder.path())).0.report.errors(), 0);
        let report = crate::check::check(Loaded::from_files(files(map, (0, 0))));
        assert!(report.error_lines().any(|line| line.contains("the start is on a wall")), "{report}");
    }
}

#[test]
fn a_property_that_does_nothing_where_it_is_gets_a_warning() {
    let on = |attributes: &str, pairs| object(&format!(r#"x="80" y="48" {attributes}"#), &properties(pairs));
    let painted = layer("", "0,9,0,0, 0,0,0,0, 0,0,0,0");
    let on_layer = |attributes, pairs| {
        layer(attributes, "0,1,0,0, 0,0,0,0, 0,0,0,0").replace("<data", &(properties(pairs) + "<data"))
    };
    let wrapped = |property: &str| {
        tile(&format!("<properties><property {property}</property></properties>")) + &painted
    };
    let mixed = object(r#"type="character" name="mei""#, "") + &object(r#"type="floor""#, "");
    let mut silent = Vec::new();
    for (body, name) in [
        (on(r#"type="trigger" name="t""#, "requires=a"), "requires"),
        (on(r#"type="trigger" name="t""#, "locked_text=No"), "locked_text"),
        (on(r#"type="trigger" name="t""#, "to=cave"), "to"),
        (on(r#"type="wall""#, "unless=a"), "unless"),
        (on(r#"type="wall""#, "wall=false"), "wall"),
        (on(r#"type="ground""#, "ground_cost=2 requires=a"), "requires"),
        (on(r#"type="character" name="mei""#, "count=2"), "count"),
        (on(r#"type="character" name="mei""#, "requiresFlag=a"), "requiresFlag"),
        (on(r#"type="spawn" name="rat""#, "ground_level=1"), "ground_level"),
        (on(r#"type="prop" name="pole""#, "height=3"), "height"),
        (on(r#"type="prop" name="pole" visible="0""#, "requires=a"), "requires"),
        (on(r#"gid="1""#, "terrain=lawn"), "terrain"),
        (on(r#"gid="1""#, "origin_x=3"), "origin_x"),
        (on(r#"gid="1""#, "wall=true requires=a"), "requires"),
        (object("", &(properties("wall=true") + "<text>Note</text>")), "wall"),
        (format!("<group>{}{mixed}</group>", properties("requires=a")), "requires"),
        (on_layer("", "unless=a"), "unless"),
        (on_layer("", "beyond=scenery"), "beyond"),
        (on_layer(r#"visible="0""#, "requires=a"), "requires"),
        (
            format!(r#"<imagelayer>{}<image source="art/post.png"/></imagelayer>"#, properties("wall=true")),
            "wall",
        ),
        (tile(&properties("requires=a")) + &painted, "requires"),
        (tile(&properties("isSolid=true")), "isSolid"),
        (tile(&format!("<objectgroup><object>{}</object></objectgroup>", properties("wall=false"))), "wall"),
        (wrapped(r#"name="wall" type="class">"#), "wall"),
        (wrapped(r#"name="height" type="list"><item value="1"/><item value="2"/>"#), "height"),
        (wrapped(&format!(r#"name="box" type="class">{}"#, properties("width=9 height=900"))), "height"),
        (properties("ground_level=2"), "ground_level"),
        (properties("mood=Night"), "mood"),
    ] {
        let report = Loaded::from_files(files(map(&(ground() + "\n" + &body)), (0, 0))).report;
        let text = report.to_string();
        let is_about_it =
            |warning: &str| warning.contains(&format!("`{name}`")) && warning.contains("map.tmx:4");
        if report.errors() > 0 || !text.split("warning: ").any(is_about_it) {
            silent.push(body + "\n" + &text);
        }
    }
    assert!(silent.is_empty(), "{}", silent.join("\n"));
}

#[test]
fn notes_spare_tiles_and_shared_properties_that_something_uses_get_no_warning() {
    let things = object(r#"gid="1""#, &properties("note=hi requires=")) + &object(r#"type="floor""#, "");
    let body = tile(&properties("count=3 name=post"))
        + &properties("author=me")
        + &ground()
        + &format!("<group>{}{things}</group>", properties("height=0"));
    load_cleanly(files(map(&body), (0, 0)));
}
