<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="buildings" tilewidth="512" tileheight="416" tilecount="89" columns="0" objectalignment="bottom">
 <tile id="0">
  <properties>
   <property name="prop" type="string" value="cottage_u"/>
   <property name="origin_x" type="int" value="128"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="256" height="224" source="buildings/cottage_u.png"/>
 </tile>
 <tile id="1">
  <properties>
   <property name="prop" type="string" value="cottage_v"/>
   <property name="origin_x" type="int" value="128"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="256" height="224" source="buildings/cottage_v.png"/>
 </tile>
 <tile id="2">
  <properties>
   <property name="prop" type="string" value="house_u"/>
   <property name="origin_x" type="int" value="192"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="384" height="256" source="buildings/house_u.png"/>
 </tile>
 <tile id="3">
  <properties>
   <property name="prop" type="string" value="house_v"/>
   <property name="origin_x" type="int" value="192"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="384" height="256" source="buildings/house_v.png"/>
 </tile>
 <tile id="4">
  <properties>
   <property name="prop" type="string" value="shop_u"/>
   <property name="origin_x" type="int" value="128"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="256" height="256" source="buildings/shop_u.png"/>
 </tile>
 <tile id="5">
  <properties>
   <property name="prop" type="string" value="shop_v"/>
   <property name="origin_x" type="int" value="128"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="256" height="256" source="buildings/shop_v.png"/>
 </tile>
 <tile id="6">
  <properties>
   <property name="prop" type="string" value="inn_u"/>
   <property name="origin_x" type="int" value="256"/>
   <property name="origin_y" type="int" value="192"/>
  </properties>
  <image width="512" height="384" source="buildings/inn_u.png"/>
 </tile>
 <tile id="7">
  <properties>
   <property name="prop" type="string" value="inn_v"/>
   <property name="origin_x" type="int" value="256"/>
   <property name="origin_y" type="int" value="192"/>
  </properties>
  <image width="512" height="384" source="buildings/inn_v.png"/>
 </tile>
 <tile id="8">
  <properties>
   <property name="prop" type="string" value="temple_u"/>
   <property name="origin_x" type="int" value="256"/>
   <property name="origin_y" type="int" value="192"/>
  </properties>
  <image width="512" height="384" source="buildings/temple_u.png"/>
 </tile>
 <tile id="9">
  <properties>
   <property name="prop" type="string" value="temple_v"/>
   <property name="origin_x" type="int" value="256"/>
   <property name="origin_y" type="int" value="192"/>
  </properties>
  <image width="512" height="384" source="buildings/temple_v.png"/>
 </tile>
 <tile id="10">
  <properties>
   <property name="prop" type="string" value="pagoda"/>
   <property name="origin_x" type="int" value="128"/>
   <property name="origin_y" type="int" value="320"/>
  </properties>
  <image width="256" height="416" source="buildings/pagoda.png"/>
 </tile>
 <tile id="11">
  <properties>
   <property name="prop" type="string" value="pavilion"/>
   <property name="origin_x" type="int" value="160"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="320" height="288" source="buildings/pavilion.png"/>
 </tile>
 <tile id="12">
  <properties>
   <property name="prop" type="string" value="paifang_u"/>
   <property name="origin_x" type="int" value="192"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="384" height="256" source="buildings/paifang_u.png"/>
 </tile>
 <tile id="13">
  <properties>
   <property name="prop" type="string" value="paifang_v"/>
   <property name="origin_x" type="int" value="192"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="384" height="256" source="buildings/paifang_v.png"/>
 </tile>
 <tile id="14">
  <properties>
   <property name="prop" type="string" value="bell_u"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="192" height="192" source="buildings/bell_u.png"/>
 </tile>
 <tile id="15">
  <properties>
   <property name="prop" type="string" value="bell_v"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="192" height="192" source="buildings/bell_v.png"/>
 </tile>
 <tile id="16">
  <properties>
   <property name="prop" type="string" value="town_tower"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="224"/>
  </properties>
  <image width="192" height="320" source="buildings/town_tower.png"/>
 </tile>
 <tile id="17">
  <properties>
   <property name="prop" type="string" value="town_gate_u"/>
   <property name="origin_x" type="int" value="224"/>
   <property name="origin_y" type="int" value="224"/>
  </properties>
  <image width="448" height="384" source="buildings/town_gate_u.png"/>
 </tile>
 <tile id="18">
  <properties>
   <property name="prop" type="string" value="town_gate_v"/>
   <property name="origin_x" type="int" value="224"/>
   <property name="origin_y" type="int" value="224"/>
  </properties>
  <image width="448" height="384" source="buildings/town_gate_v.png"/>
 </tile>
 <tile id="19">
  <properties>
   <property name="prop" type="string" value="counter_u"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="96" source="buildings/counter_u.png"/>
 </tile>
 <tile id="20">
  <properties>
   <property name="prop" type="string" value="counter_v"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="96" source="buildings/counter_v.png"/>
 </tile>
 <tile id="21">
  <properties>
   <property name="prop" type="string" value="shelf_u"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="128" height="128" source="buildings/shelf_u.png"/>
 </tile>
 <tile id="22">
  <properties>
   <property name="prop" type="string" value="shelf_v"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="128" height="128" source="buildings/shelf_v.png"/>
 </tile>
 <tile id="23">
  <properties>
   <property name="prop" type="string" value="bed_u"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="128" height="96" source="buildings/bed_u.png"/>
 </tile>
 <tile id="24">
  <properties>
   <property name="prop" type="string" value="bed_v"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="128" height="96" source="buildings/bed_v.png"/>
 </tile>
 <tile id="25">
  <properties>
   <property name="prop" type="string" value="screen_u"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="128" height="128" source="buildings/screen_u.png"/>
 </tile>
 <tile id="26">
  <properties>
   <property name="prop" type="string" value="screen_v"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="128" height="128" source="buildings/screen_v.png"/>
 </tile>
 <tile id="27">
  <properties>
   <property name="prop" type="string" value="stove_u"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="128" height="96" source="buildings/stove_u.png"/>
 </tile>
 <tile id="28">
  <properties>
   <property name="prop" type="string" value="stove_v"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="128" height="96" source="buildings/stove_v.png"/>
 </tile>
 <tile id="29">
  <properties>
   <property name="prop" type="string" value="rug_u"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="0"/>
  </properties>
  <image width="192" height="96" source="buildings/rug_u.png"/>
 </tile>
 <tile id="30">
  <properties>
   <property name="prop" type="string" value="rug_v"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="0"/>
  </properties>
  <image width="192" height="96" source="buildings/rug_v.png"/>
 </tile>
 <tile id="31">
  <properties>
   <property name="prop" type="string" value="boulder"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="128" height="96" source="buildings/boulder.png"/>
 </tile>
 <tile id="32">
  <properties>
   <property name="prop" type="string" value="cave_mouth_u"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="192" source="buildings/cave_mouth_u.png"/>
 </tile>
 <tile id="33">
  <properties>
   <property name="prop" type="string" value="cave_mouth_v"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="192" source="buildings/cave_mouth_v.png"/>
 </tile>
 <tile id="34">
  <properties>
   <property name="prop" type="string" value="bridge_u"/>
   <property name="origin_x" type="int" value="224"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="448" height="224" source="buildings/bridge_u.png"/>
 </tile>
 <tile id="35">
  <properties>
   <property name="prop" type="string" value="bridge_v"/>
   <property name="origin_x" type="int" value="224"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="448" height="224" source="buildings/bridge_v.png"/>
 </tile>
 <tile id="36">
  <properties>
   <property name="prop" type="string" value="ferry_u"/>
   <property name="origin_x" type="int" value="160"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="320" height="192" source="buildings/ferry_u.png"/>
 </tile>
 <tile id="37">
  <properties>
   <property name="prop" type="string" value="ferry_v"/>
   <property name="origin_x" type="int" value="160"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="320" height="192" source="buildings/ferry_v.png"/>
 </tile>
 <tile id="38">
  <properties>
   <property name="prop" type="string" value="sampan_u"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="96" source="buildings/sampan_u.png"/>
 </tile>
 <tile id="39">
  <properties>
   <property name="prop" type="string" value="sampan_v"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="96" source="buildings/sampan_v.png"/>
 </tile>
 <tile id="40">
  <properties>
   <property name="prop" type="string" value="stall_red_u"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="128" height="160" source="buildings/stall_red_u.png"/>
 </tile>
 <tile id="41">
  <properties>
   <property name="prop" type="string" value="stall_red_v"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="128" height="160" source="buildings/stall_red_v.png"/>
 </tile>
 <tile id="42">
  <properties>
   <property name="prop" type="string" value="stall_blue_u"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="128" height="160" source="buildings/stall_blue_u.png"/>
 </tile>
 <tile id="43">
  <properties>
   <property name="prop" type="string" value="stall_blue_v"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="128" height="160" source="buildings/stall_blue_v.png"/>
 </tile>
 <tile id="44">
  <properties>
   <property name="prop" type="string" value="cart_u"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="128" height="96" source="buildings/cart_u.png"/>
 </tile>
 <tile id="45">
  <properties>
   <property name="prop" type="string" value="cart_v"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="128" height="96" source="buildings/cart_v.png"/>
 </tile>
 <tile id="46">
  <properties>
   <property name="prop" type="string" value="tent_u"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="128" height="128" source="buildings/tent_u.png"/>
 </tile>
 <tile id="47">
  <properties>
   <property name="prop" type="string" value="tent_v"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="128" height="128" source="buildings/tent_v.png"/>
 </tile>
 <tile id="48">
  <properties>
   <property name="prop" type="string" value="well"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="128" height="160" source="buildings/well.png"/>
 </tile>
 <tile id="49">
  <properties>
   <property name="prop" type="string" value="gate_shut_u"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="160" source="buildings/gate_shut_u.png"/>
 </tile>
 <tile id="50">
  <properties>
   <property name="prop" type="string" value="gate_shut_v"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="192" height="160" source="buildings/gate_shut_v.png"/>
 </tile>
 <tile id="51">
  <properties>
   <property name="prop" type="string" value="gate_open_u"/>
   <property name="origin_x" type="int" value="128"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="256" height="160" source="buildings/gate_open_u.png"/>
 </tile>
 <tile id="52">
  <properties>
   <property name="prop" type="string" value="gate_open_v"/>
   <property name="origin_x" type="int" value="128"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="256" height="160" source="buildings/gate_open_v.png"/>
 </tile>
 <tile id="53">
  <properties>
   <property name="prop" type="string" value="room_door_shut_u"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="128" height="160" source="buildings/room_door_shut_u.png"/>
 </tile>
 <tile id="54">
  <properties>
   <property name="prop" type="string" value="room_door_shut_v"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="128" height="160" source="buildings/room_door_shut_v.png"/>
 </tile>
 <tile id="55">
  <properties>
   <property name="prop" type="string" value="room_door_open_u"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="128" height="160" source="buildings/room_door_open_u.png"/>
 </tile>
 <tile id="56">
  <properties>
   <property name="prop" type="string" value="room_door_open_v"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="128" height="160" source="buildings/room_door_open_v.png"/>
 </tile>
 <tile id="57">
  <properties>
   <property name="prop" type="string" value="bridge_stump_u"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="192" height="128" source="buildings/bridge_stump_u.png"/>
 </tile>
 <tile id="58">
  <properties>
   <property name="prop" type="string" value="bridge_stump_back_u"/>
   <property name="origin_x" type="int" value="128"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="256" height="160" source="buildings/bridge_stump_back_u.png"/>
 </tile>
 <tile id="59">
  <properties>
   <property name="prop" type="string" value="bridge_wreck"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="128" height="96" source="buildings/bridge_wreck.png"/>
 </tile>
 <tile id="60">
  <properties>
   <property name="prop" type="string" value="palace_gate_shut_u"/>
   <property name="origin_x" type="int" value="128"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="256" height="256" source="buildings/palace_gate_shut_u.png"/>
 </tile>
 <tile id="61">
  <properties>
   <property name="prop" type="string" value="palace_gate_shut_v"/>
   <property name="origin_x" type="int" value="128"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="256" height="256" source="buildings/palace_gate_shut_v.png"/>
 </tile>
 <tile id="62">
  <properties>
   <property name="prop" type="string" value="palace_gate_open_u"/>
   <property name="origin_x" type="int" value="128"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="256" height="256" source="buildings/palace_gate_open_u.png"/>
 </tile>
 <tile id="63">
  <properties>
   <property name="prop" type="string" value="palace_gate_open_v"/>
   <property name="origin_x" type="int" value="128"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="256" height="256" source="buildings/palace_gate_open_v.png"/>
 </tile>
 <tile id="64">
  <properties>
   <property name="prop" type="string" value="palace_hall_u"/>
   <property name="origin_x" type="int" value="256"/>
   <property name="origin_y" type="int" value="224"/>
  </properties>
  <image width="512" height="416" source="buildings/palace_hall_u.png"/>
 </tile>
 <tile id="65">
  <properties>
   <property name="prop" type="string" value="palace_pavilion"/>
   <property name="origin_x" type="int" value="128"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="256" height="256" source="buildings/palace_pavilion.png"/>
 </tile>
 <tile id="66">
  <properties>
   <property name="prop" type="string" value="throne_u"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="160" source="buildings/throne_u.png"/>
 </tile>
 <tile id="67">
  <properties>
   <property name="prop" type="string" value="throne_v"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="192" height="160" source="buildings/throne_v.png"/>
 </tile>
 <tile id="68">
  <properties>
   <property name="prop" type="string" value="bamboo_pavilion"/>
   <property name="origin_x" type="int" value="128"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="256" height="256" source="buildings/bamboo_pavilion.png"/>
 </tile>
 <tile id="69">
  <properties>
   <property name="prop" type="string" value="bamboo_gate"/>
   <property name="origin_x" type="int" value="160"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="320" height="224" source="buildings/bamboo_gate.png"/>
 </tile>
 <tile id="70">
  <properties>
   <property name="prop" type="string" value="beacon_tower"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="192"/>
  </properties>
  <image width="192" height="288" source="buildings/beacon_tower.png"/>
 </tile>
 <tile id="71">
  <properties>
   <property name="prop" type="string" value="lantern_string_u"/>
   <property name="origin_x" type="int" value="224"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="448" height="256" source="buildings/lantern_string_u.png"/>
 </tile>
 <tile id="72">
  <properties>
   <property name="prop" type="string" value="lantern_string_v"/>
   <property name="origin_x" type="int" value="224"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="448" height="256" source="buildings/lantern_string_v.png"/>
 </tile>
 <tile id="73">
  <properties>
   <property name="prop" type="string" value="lantern_arch"/>
   <property name="origin_x" type="int" value="160"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="320" height="224" source="buildings/lantern_arch.png"/>
 </tile>
 <tile id="74">
  <properties>
   <property name="prop" type="string" value="festival_canopy"/>
   <property name="origin_x" type="int" value="128"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="256" height="256" source="buildings/festival_canopy.png"/>
 </tile>
 <tile id="75">
  <properties>
   <property name="prop" type="string" value="peak_1"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="224"/>
  </properties>
  <image width="192" height="320" source="buildings/peak_1.png"/>
 </tile>
 <tile id="76">
  <properties>
   <property name="prop" type="string" value="peak_2"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="256"/>
  </properties>
  <image width="192" height="352" source="buildings/peak_2.png"/>
 </tile>
 <tile id="77">
  <properties>
   <property name="prop" type="string" value="ruined_pavilion"/>
   <property name="origin_x" type="int" value="128"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="256" height="288" source="buildings/ruined_pavilion.png"/>
 </tile>
 <tile id="78">
  <properties>
   <property name="prop" type="string" value="ruined_gate"/>
   <property name="origin_x" type="int" value="160"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="320" height="256" source="buildings/ruined_gate.png"/>
 </tile>
 <tile id="79">
  <properties>
   <property name="prop" type="string" value="flooded_court"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="0"/>
  </properties>
  <image width="192" height="96" source="buildings/flooded_court.png"/>
 </tile>
 <tile id="80">
  <properties>
   <property name="prop" type="string" value="drained_court"/>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="0"/>
  </properties>
  <image width="128" height="96" source="buildings/drained_court.png"/>
 </tile>
 <tile id="81">
  <properties>
   <property name="prop" type="string" value="tea_shelter"/>
   <property name="origin_x" type="int" value="128"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="256" height="288" source="buildings/tea_shelter.png"/>
 </tile>
 <tile id="82">
  <properties>
   <property name="prop" type="string" value="lookout"/>
   <property name="origin_x" type="int" value="128"/>
   <property name="origin_y" type="int" value="192"/>
  </properties>
  <image width="256" height="320" source="buildings/lookout.png"/>
 </tile>
 <tile id="83">
  <properties>
   <property name="prop" type="string" value="golden_pavilion"/>
   <property name="origin_x" type="int" value="160"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="320" height="320" source="buildings/golden_pavilion.png"/>
 </tile>
 <tile id="84">
  <properties>
   <property name="prop" type="string" value="stone_arch"/>
   <property name="origin_x" type="int" value="160"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="320" height="256" source="buildings/stone_arch.png"/>
 </tile>
 <tile id="85">
  <properties>
   <property name="prop" type="string" value="blossom_arch"/>
   <property name="origin_x" type="int" value="160"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="320" height="192" source="buildings/blossom_arch.png"/>
 </tile>
 <tile id="86">
  <properties>
   <property name="prop" type="string" value="golden_gate"/>
   <property name="origin_x" type="int" value="192"/>
   <property name="origin_y" type="int" value="160"/>
  </properties>
  <image width="384" height="256" source="buildings/golden_gate.png"/>
 </tile>
 <tile id="87">
  <properties>
   <property name="prop" type="string" value="spirit_room"/>
   <property name="origin_x" type="int" value="224"/>
   <property name="origin_y" type="int" value="96"/>
  </properties>
  <image width="448" height="288" source="buildings/spirit_room.png"/>
 </tile>
 <tile id="88">
  <properties>
   <property name="prop" type="string" value="beacon_tower_dark"/>
   <property name="origin_x" type="int" value="96"/>
   <property name="origin_y" type="int" value="192"/>
  </properties>
  <image width="192" height="288" source="buildings/beacon_tower_dark.png"/>
 </tile>
</tileset>
