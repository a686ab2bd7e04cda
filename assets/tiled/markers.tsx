<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="markers" tilewidth="128" tileheight="192" tilecount="39" columns="0" objectalignment="bottom">
 <tile id="0" type="wall">
  <properties>
   <property name="wall" type="bool" value="true"/>
  </properties>
  <image width="64" height="32" source="markers/wall.png"/>
 </tile>
 <tile id="1" type="floor">
  <properties>
   <property name="wall" type="bool" value="false"/>
  </properties>
  <image width="64" height="32" source="markers/floor.png"/>
 </tile>
 <tile id="2" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/hero.png"/>
 </tile>
 <tile id="3" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/elder.png"/>
 </tile>
 <tile id="4" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/herbalist.png"/>
 </tile>
 <tile id="5" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/innkeeper.png"/>
 </tile>
 <tile id="6" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/guard.png"/>
 </tile>
 <tile id="7" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/magistrate.png"/>
 </tile>
 <tile id="8" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/monk.png"/>
 </tile>
 <tile id="9" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/ferryman.png"/>
 </tile>
 <tile id="10" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/merchant.png"/>
 </tile>
 <tile id="11" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/child.png"/>
 </tile>
 <tile id="12" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/fisher.png"/>
 </tile>
 <tile id="13" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/hermit.png"/>
 </tile>
 <tile id="14" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/bandit.png"/>
 </tile>
 <tile id="15" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/boar.png"/>
 </tile>
 <tile id="16" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/crab.png"/>
 </tile>
 <tile id="17" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/cave_spirit.png"/>
 </tile>
 <tile id="18" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/river_demon.png"/>
 </tile>
 <tile id="19" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/chief.png"/>
 </tile>
 <tile id="20" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/captain.png"/>
 </tile>
 <tile id="21" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/boy.png"/>
 </tile>
 <tile id="22" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/auntie.png"/>
 </tile>
 <tile id="23" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/farmer.png"/>
 </tile>
 <tile id="24" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/pilgrim.png"/>
 </tile>
 <tile id="25" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/poet.png"/>
 </tile>
 <tile id="26" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/storyteller.png"/>
 </tile>
 <tile id="27" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/porter.png"/>
 </tile>
 <tile id="28" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/cook.png"/>
 </tile>
 <tile id="29" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/novice.png"/>
 </tile>
 <tile id="30" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/netmender.png"/>
 </tile>
 <tile id="31" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/pedlar.png"/>
 </tile>
 <tile id="32" type="character">
  <properties>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="128" height="192" source="markers/ninebends.png"/>
 </tile>
 <tile id="33" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="64" height="64" source="markers/hen.png"/>
 </tile>
 <tile id="34" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="64" height="64" source="markers/dog.png"/>
 </tile>
 <tile id="35" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="32"/>
  </properties>
  <image width="64" height="64" source="markers/cat.png"/>
 </tile>
 <tile id="36" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/second_tiger.png"/>
 </tile>
 <tile id="37" type="character">
  <properties>
   <property name="origin_x" type="int" value="32"/>
   <property name="origin_y" type="int" value="64"/>
  </properties>
  <image width="64" height="96" source="markers/third_tiger.png"/>
 </tile>
 <tile id="38" type="character">
  <properties>
   <property name="origin_x" type="int" value="64"/>
   <property name="origin_y" type="int" value="128"/>
  </properties>
  <image width="128" height="192" source="markers/ninebends_shadow.png"/>
 </tile>
</tileset>
