<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="192" tileheight="304" tilecount="145" columns="0" objectalignment="bottom">
 <tileoffset x="-64" y="16"/>
 <tile id="0">
  <properties>
   <property name="prop" type="string" value="shrine_u"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/shrine_u.png"/>
 </tile>
 <tile id="1">
  <properties>
   <property name="prop" type="string" value="shrine_v"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/shrine_v.png"/>
 </tile>
 <tile id="2">
  <properties>
   <property name="prop" type="string" value="stone_lion_u"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/stone_lion_u.png"/>
 </tile>
 <tile id="3">
  <properties>
   <property name="prop" type="string" value="stone_lion_v"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/stone_lion_v.png"/>
 </tile>
 <tile id="4">
  <properties>
   <property name="prop" type="string" value="incense_burner"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/incense_burner.png"/>
 </tile>
 <tile id="5">
  <properties>
   <property name="prop" type="string" value="stone_lantern"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/stone_lantern.png"/>
 </tile>
 <tile id="6">
  <properties>
   <property name="prop" type="string" value="pillar"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="144" source="props/pillar.png"/>
 </tile>
 <tile id="7">
  <properties>
   <property name="prop" type="string" value="plain_wall"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/plain_wall.png"/>
 </tile>
 <tile id="8">
  <properties>
   <property name="prop" type="string" value="town_wall_u"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="192" height="176" source="props/town_wall_u.png"/>
 </tile>
 <tile id="9">
  <properties>
   <property name="prop" type="string" value="town_wall_v"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="192" height="176" source="props/town_wall_v.png"/>
 </tile>
 <tile id="10">
  <properties>
   <property name="prop" type="string" value="garden_wall_u"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/garden_wall_u.png"/>
 </tile>
 <tile id="11">
  <properties>
   <property name="prop" type="string" value="garden_wall_v"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/garden_wall_v.png"/>
 </tile>
 <tile id="12">
  <properties>
   <property name="prop" type="string" value="garden_post"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/garden_post.png"/>
 </tile>
 <tile id="13">
  <properties>
   <property name="prop" type="string" value="fence_u"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/fence_u.png"/>
 </tile>
 <tile id="14">
  <properties>
   <property name="prop" type="string" value="fence_v"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/fence_v.png"/>
 </tile>
 <tile id="15">
  <properties>
   <property name="prop" type="string" value="fence_post"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/fence_post.png"/>
 </tile>
 <tile id="16">
  <properties>
   <property name="prop" type="string" value="room_wall_u"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="144" source="props/room_wall_u.png"/>
 </tile>
 <tile id="17">
  <properties>
   <property name="prop" type="string" value="room_wall_v"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="144" source="props/room_wall_v.png"/>
 </tile>
 <tile id="18">
  <properties>
   <property name="prop" type="string" value="room_window_u"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="144" source="props/room_window_u.png"/>
 </tile>
 <tile id="19">
  <properties>
   <property name="prop" type="string" value="room_window_v"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="144" source="props/room_window_v.png"/>
 </tile>
 <tile id="20">
  <properties>
   <property name="prop" type="string" value="room_corner"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="144" source="props/room_corner.png"/>
 </tile>
 <tile id="21">
  <properties>
   <property name="prop" type="string" value="table"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/table.png"/>
 </tile>
 <tile id="22">
  <properties>
   <property name="prop" type="string" value="stool"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/stool.png"/>
 </tile>
 <tile id="23">
  <properties>
   <property name="prop" type="string" value="tree_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="192" height="208" source="props/tree_1.png"/>
 </tile>
 <tile id="24">
  <properties>
   <property name="prop" type="string" value="tree_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="192" height="208" source="props/tree_2.png"/>
 </tile>
 <tile id="25">
  <properties>
   <property name="prop" type="string" value="tree_3"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="192" height="208" source="props/tree_3.png"/>
 </tile>
 <tile id="26">
  <properties>
   <property name="prop" type="string" value="blossom_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="192" height="208" source="props/blossom_1.png"/>
 </tile>
 <tile id="27">
  <properties>
   <property name="prop" type="string" value="blossom_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="192" height="176" source="props/blossom_2.png"/>
 </tile>
 <tile id="28">
  <properties>
   <property name="prop" type="string" value="maple_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="192" height="176" source="props/maple_1.png"/>
 </tile>
 <tile id="29">
  <properties>
   <property name="prop" type="string" value="maple_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="192" height="176" source="props/maple_2.png"/>
 </tile>
 <tile id="30">
  <properties>
   <property name="prop" type="string" value="pine_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="192" height="208" source="props/pine_1.png"/>
 </tile>
 <tile id="31">
  <properties>
   <property name="prop" type="string" value="pine_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="192" height="208" source="props/pine_2.png"/>
 </tile>
 <tile id="32">
  <properties>
   <property name="prop" type="string" value="pine_3"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="192" height="208" source="props/pine_3.png"/>
 </tile>
 <tile id="33">
  <properties>
   <property name="prop" type="string" value="willow_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="192" height="208" source="props/willow_1.png"/>
 </tile>
 <tile id="34">
  <properties>
   <property name="prop" type="string" value="willow_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="192" height="208" source="props/willow_2.png"/>
 </tile>
 <tile id="35">
  <properties>
   <property name="prop" type="string" value="bamboo_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="192" height="208" source="props/bamboo_1.png"/>
 </tile>
 <tile id="36">
  <properties>
   <property name="prop" type="string" value="bamboo_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="192" height="208" source="props/bamboo_2.png"/>
 </tile>
 <tile id="37">
  <properties>
   <property name="prop" type="string" value="bamboo_3"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="192"/>
  </properties>
  <image width="192" height="240" source="props/bamboo_3.png"/>
 </tile>
 <tile id="38">
  <properties>
   <property name="prop" type="string" value="bush_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/bush_1.png"/>
 </tile>
 <tile id="39">
  <properties>
   <property name="prop" type="string" value="bush_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/bush_2.png"/>
 </tile>
 <tile id="40">
  <properties>
   <property name="prop" type="string" value="azalea"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/azalea.png"/>
 </tile>
 <tile id="41">
  <properties>
   <property name="prop" type="string" value="reeds_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/reeds_1.png"/>
 </tile>
 <tile id="42">
  <properties>
   <property name="prop" type="string" value="reeds_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/reeds_2.png"/>
 </tile>
 <tile id="43">
  <properties>
   <property name="prop" type="string" value="flowers_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/flowers_1.png"/>
 </tile>
 <tile id="44">
  <properties>
   <property name="prop" type="string" value="flowers_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/flowers_2.png"/>
 </tile>
 <tile id="45">
  <properties>
   <property name="prop" type="string" value="flowers_3"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="0"/>
  </properties>
  <image width="192" height="48" source="props/flowers_3.png"/>
 </tile>
 <tile id="46">
  <properties>
   <property name="prop" type="string" value="lotus_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="0"/>
  </properties>
  <image width="192" height="48" source="props/lotus_1.png"/>
 </tile>
 <tile id="47">
  <properties>
   <property name="prop" type="string" value="lotus_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="0"/>
  </properties>
  <image width="192" height="48" source="props/lotus_2.png"/>
 </tile>
 <tile id="48">
  <properties>
   <property name="prop" type="string" value="lotus_3"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/lotus_3.png"/>
 </tile>
 <tile id="49">
  <properties>
   <property name="prop" type="string" value="mushrooms_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/mushrooms_1.png"/>
 </tile>
 <tile id="50">
  <properties>
   <property name="prop" type="string" value="mushrooms_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/mushrooms_2.png"/>
 </tile>
 <tile id="51">
  <properties>
   <property name="prop" type="string" value="herb"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/herb.png"/>
 </tile>
 <tile id="52">
  <properties>
   <property name="prop" type="string" value="bamboo_shoot"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/bamboo_shoot.png"/>
 </tile>
 <tile id="53">
  <properties>
   <property name="prop" type="string" value="rock_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/rock_1.png"/>
 </tile>
 <tile id="54">
  <properties>
   <property name="prop" type="string" value="rock_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/rock_2.png"/>
 </tile>
 <tile id="55">
  <properties>
   <property name="prop" type="string" value="rock_3"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/rock_3.png"/>
 </tile>
 <tile id="56">
  <properties>
   <property name="prop" type="string" value="cliff_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="144" source="props/cliff_1.png"/>
 </tile>
 <tile id="57">
  <properties>
   <property name="prop" type="string" value="cliff_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="144" source="props/cliff_2.png"/>
 </tile>
 <tile id="58">
  <properties>
   <property name="prop" type="string" value="cliff_3"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="144" source="props/cliff_3.png"/>
 </tile>
 <tile id="59">
  <properties>
   <property name="prop" type="string" value="cliff_low_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/cliff_low_1.png"/>
 </tile>
 <tile id="60">
  <properties>
   <property name="prop" type="string" value="cliff_low_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/cliff_low_2.png"/>
 </tile>
 <tile id="61">
  <properties>
   <property name="prop" type="string" value="cliff_low_3"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/cliff_low_3.png"/>
 </tile>
 <tile id="62">
  <properties>
   <property name="prop" type="string" value="cave_wall_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="144" source="props/cave_wall_1.png"/>
 </tile>
 <tile id="63">
  <properties>
   <property name="prop" type="string" value="cave_wall_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="144" source="props/cave_wall_2.png"/>
 </tile>
 <tile id="64">
  <properties>
   <property name="prop" type="string" value="cave_wall_3"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="144" source="props/cave_wall_3.png"/>
 </tile>
 <tile id="65">
  <properties>
   <property name="prop" type="string" value="cave_wall_low_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/cave_wall_low_1.png"/>
 </tile>
 <tile id="66">
  <properties>
   <property name="prop" type="string" value="cave_wall_low_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/cave_wall_low_2.png"/>
 </tile>
 <tile id="67">
  <properties>
   <property name="prop" type="string" value="cave_wall_low_3"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/cave_wall_low_3.png"/>
 </tile>
 <tile id="68">
  <properties>
   <property name="prop" type="string" value="stalagmite_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/stalagmite_1.png"/>
 </tile>
 <tile id="69">
  <properties>
   <property name="prop" type="string" value="stalagmite_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/stalagmite_2.png"/>
 </tile>
 <tile id="70">
  <properties>
   <property name="prop" type="string" value="crystal"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/crystal.png"/>
 </tile>
 <tile id="71">
  <properties>
   <property name="prop" type="string" value="amethyst"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/amethyst.png"/>
 </tile>
 <tile id="72">
  <properties>
   <property name="prop" type="string" value="pier_post"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/pier_post.png"/>
 </tile>
 <tile id="73">
  <properties>
   <property name="prop" type="string" value="lantern_post"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="144" source="props/lantern_post.png"/>
 </tile>
 <tile id="74">
  <properties>
   <property name="prop" type="string" value="banner"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="144" source="props/banner.png"/>
 </tile>
 <tile id="75">
  <properties>
   <property name="prop" type="string" value="signpost"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/signpost.png"/>
 </tile>
 <tile id="76">
  <properties>
   <property name="prop" type="string" value="haystack"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/haystack.png"/>
 </tile>
 <tile id="77">
  <properties>
   <property name="prop" type="string" value="campfire"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/campfire.png"/>
 </tile>
 <tile id="78">
  <properties>
   <property name="prop" type="string" value="barrels"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/barrels.png"/>
 </tile>
 <tile id="79">
  <properties>
   <property name="prop" type="string" value="crates"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/crates.png"/>
 </tile>
 <tile id="80">
  <properties>
   <property name="prop" type="string" value="jars"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/jars.png"/>
 </tile>
 <tile id="81">
  <properties>
   <property name="prop" type="string" value="sacks"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/sacks.png"/>
 </tile>
 <tile id="82">
  <properties>
   <property name="prop" type="string" value="chest"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/chest.png"/>
 </tile>
 <tile id="83">
  <properties>
   <property name="prop" type="string" value="clam"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/clam.png"/>
 </tile>
 <tile id="84">
  <properties>
   <property name="prop" type="string" value="battlement_u"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/battlement_u.png"/>
 </tile>
 <tile id="85">
  <properties>
   <property name="prop" type="string" value="battlement_v"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/battlement_v.png"/>
 </tile>
 <tile id="86">
  <properties>
   <property name="prop" type="string" value="balustrade_u"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/balustrade_u.png"/>
 </tile>
 <tile id="87">
  <properties>
   <property name="prop" type="string" value="balustrade_v"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/balustrade_v.png"/>
 </tile>
 <tile id="88">
  <properties>
   <property name="prop" type="string" value="balustrade_post"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/balustrade_post.png"/>
 </tile>
 <tile id="89">
  <properties>
   <property name="prop" type="string" value="palace_wall_u"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="144" source="props/palace_wall_u.png"/>
 </tile>
 <tile id="90">
  <properties>
   <property name="prop" type="string" value="palace_wall_v"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="144" source="props/palace_wall_v.png"/>
 </tile>
 <tile id="91">
  <properties>
   <property name="prop" type="string" value="palace_window_u"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="144" source="props/palace_window_u.png"/>
 </tile>
 <tile id="92">
  <properties>
   <property name="prop" type="string" value="palace_window_v"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="144" source="props/palace_window_v.png"/>
 </tile>
 <tile id="93">
  <properties>
   <property name="prop" type="string" value="palace_corner"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="144" source="props/palace_corner.png"/>
 </tile>
 <tile id="94">
  <properties>
   <property name="prop" type="string" value="palace_pillar"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="144" source="props/palace_pillar.png"/>
 </tile>
 <tile id="95">
  <properties>
   <property name="prop" type="string" value="pearl_lamp"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/pearl_lamp.png"/>
 </tile>
 <tile id="96">
  <properties>
   <property name="prop" type="string" value="coral_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/coral_1.png"/>
 </tile>
 <tile id="97">
  <properties>
   <property name="prop" type="string" value="coral_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/coral_2.png"/>
 </tile>
 <tile id="98">
  <properties>
   <property name="prop" type="string" value="coral_3"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/coral_3.png"/>
 </tile>
 <tile id="99">
  <properties>
   <property name="prop" type="string" value="kelp_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/kelp_1.png"/>
 </tile>
 <tile id="100">
  <properties>
   <property name="prop" type="string" value="kelp_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/kelp_2.png"/>
 </tile>
 <tile id="101">
  <properties>
   <property name="prop" type="string" value="chest_open"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/chest_open.png"/>
 </tile>
 <tile id="102">
  <properties>
   <property name="prop" type="string" value="lever_off"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/lever_off.png"/>
 </tile>
 <tile id="103">
  <properties>
   <property name="prop" type="string" value="lever_on"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/lever_on.png"/>
 </tile>
 <tile id="104">
  <properties>
   <property name="prop" type="string" value="beacon_altar"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/beacon_altar.png"/>
 </tile>
 <tile id="105">
  <properties>
   <property name="prop" type="string" value="beacon_altar_lit"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/beacon_altar_lit.png"/>
 </tile>
 <tile id="106">
  <properties>
   <property name="prop" type="string" value="red_lantern"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/red_lantern.png"/>
 </tile>
 <tile id="107">
  <properties>
   <property name="prop" type="string" value="cairn"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/cairn.png"/>
 </tile>
 <tile id="108">
  <properties>
   <property name="prop" type="string" value="stele"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/stele.png"/>
 </tile>
 <tile id="109">
  <properties>
   <property name="prop" type="string" value="glint"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="0"/>
  </properties>
  <image width="192" height="48" source="props/glint.png"/>
 </tile>
 <tile id="110">
  <properties>
   <property name="prop" type="string" value="flooded_stair"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/flooded_stair.png"/>
 </tile>
 <tile id="111">
  <properties>
   <property name="prop" type="string" value="dry_stair"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/dry_stair.png"/>
 </tile>
 <tile id="112">
  <properties>
   <property name="prop" type="string" value="tall_bamboo_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="192"/>
  </properties>
  <image width="192" height="240" source="props/tall_bamboo_1.png"/>
 </tile>
 <tile id="113">
  <properties>
   <property name="prop" type="string" value="tall_bamboo_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="256"/>
  </properties>
  <image width="192" height="304" source="props/tall_bamboo_2.png"/>
 </tile>
 <tile id="114">
  <properties>
   <property name="prop" type="string" value="tall_bamboo_3"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="224"/>
  </properties>
  <image width="192" height="272" source="props/tall_bamboo_3.png"/>
 </tile>
 <tile id="115">
  <properties>
   <property name="prop" type="string" value="bamboo_litter"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="0"/>
  </properties>
  <image width="192" height="48" source="props/bamboo_litter.png"/>
 </tile>
 <tile id="116">
  <properties>
   <property name="prop" type="string" value="tiger_flag"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="192" height="176" source="props/tiger_flag.png"/>
 </tile>
 <tile id="117">
  <properties>
   <property name="prop" type="string" value="broken_pillar_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/broken_pillar_1.png"/>
 </tile>
 <tile id="118">
  <properties>
   <property name="prop" type="string" value="broken_pillar_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/broken_pillar_2.png"/>
 </tile>
 <tile id="119">
  <properties>
   <property name="prop" type="string" value="dead_tree_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="192" height="176" source="props/dead_tree_1.png"/>
 </tile>
 <tile id="120">
  <properties>
   <property name="prop" type="string" value="dead_tree_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="192" height="208" source="props/dead_tree_2.png"/>
 </tile>
 <tile id="121">
  <properties>
   <property name="prop" type="string" value="weeds_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/weeds_1.png"/>
 </tile>
 <tile id="122">
  <properties>
   <property name="prop" type="string" value="weeds_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/weeds_2.png"/>
 </tile>
 <tile id="123">
  <properties>
   <property name="prop" type="string" value="rubble"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="0"/>
  </properties>
  <image width="192" height="48" source="props/rubble.png"/>
 </tile>
 <tile id="124">
  <properties>
   <property name="prop" type="string" value="jar_bare"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="80" source="props/jar_bare.png"/>
 </tile>
 <tile id="125">
  <properties>
   <property name="prop" type="string" value="jar_seal"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/jar_seal.png"/>
 </tile>
 <tile id="126">
  <properties>
   <property name="prop" type="string" value="jar_melon"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/jar_melon.png"/>
 </tile>
 <tile id="127">
  <properties>
   <property name="prop" type="string" value="jar_brick"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/jar_brick.png"/>
 </tile>
 <tile id="128">
  <properties>
   <property name="prop" type="string" value="jar_parcel"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/jar_parcel.png"/>
 </tile>
 <tile id="129">
  <properties>
   <property name="prop" type="string" value="cave_lamp"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/cave_lamp.png"/>
 </tile>
 <tile id="130">
  <properties>
   <property name="prop" type="string" value="cave_lamp_lit"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/cave_lamp_lit.png"/>
 </tile>
 <tile id="131">
  <properties>
   <property name="prop" type="string" value="flare_crystal"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/flare_crystal.png"/>
 </tile>
 <tile id="132">
  <properties>
   <property name="prop" type="string" value="darkness"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/darkness.png"/>
 </tile>
 <tile id="133">
  <properties>
   <property name="prop" type="string" value="echo"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/echo.png"/>
 </tile>
 <tile id="134">
  <properties>
   <property name="prop" type="string" value="great_vase"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/great_vase.png"/>
 </tile>
 <tile id="135">
  <properties>
   <property name="prop" type="string" value="shadow_lamp"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/shadow_lamp.png"/>
 </tile>
 <tile id="136">
  <properties>
   <property name="prop" type="string" value="shadow_lamp_out"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/shadow_lamp_out.png"/>
 </tile>
 <tile id="137">
  <properties>
   <property name="prop" type="string" value="statue_turtle"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/statue_turtle.png"/>
 </tile>
 <tile id="138">
  <properties>
   <property name="prop" type="string" value="statue_ox"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/statue_ox.png"/>
 </tile>
 <tile id="139">
  <properties>
   <property name="prop" type="string" value="statue_red_dragon"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/statue_red_dragon.png"/>
 </tile>
 <tile id="140">
  <properties>
   <property name="prop" type="string" value="statue_worn"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="112" source="props/statue_worn.png"/>
 </tile>
 <tile id="141">
  <properties>
   <property name="prop" type="string" value="mark_seal"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="0"/>
  </properties>
  <image width="192" height="48" source="props/mark_seal.png"/>
 </tile>
 <tile id="142">
  <properties>
   <property name="prop" type="string" value="mark_melon"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="0"/>
  </properties>
  <image width="192" height="48" source="props/mark_melon.png"/>
 </tile>
 <tile id="143">
  <properties>
   <property name="prop" type="string" value="mark_brick"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="0"/>
  </properties>
  <image width="192" height="48" source="props/mark_brick.png"/>
 </tile>
 <tile id="144">
  <properties>
   <property name="prop" type="string" value="mark_parcel"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="0"/>
  </properties>
  <image width="192" height="48" source="props/mark_parcel.png"/>
 </tile>
</tileset>
