<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="terrain" tilewidth="64" tileheight="32" tilecount="16" columns="0" objectalignment="bottom">
 <tile id="0">
  <properties>
   <property name="terrain" type="string" value="deep_water"/>
  </properties>
  <image width="64" height="32" source="terrain/deep_water.png"/>
 </tile>
 <tile id="1">
  <properties>
   <property name="terrain" type="string" value="water"/>
  </properties>
  <image width="64" height="32" source="terrain/water.png"/>
 </tile>
 <tile id="2">
  <properties>
   <property name="terrain" type="string" value="cave_water"/>
  </properties>
  <image width="64" height="32" source="terrain/cave_water.png"/>
 </tile>
 <tile id="3">
  <properties>
   <property name="terrain" type="string" value="sand"/>
  </properties>
  <image width="64" height="32" source="terrain/sand.png"/>
 </tile>
 <tile id="4">
  <properties>
   <property name="terrain" type="string" value="cave_floor"/>
  </properties>
  <image width="64" height="32" source="terrain/cave_floor.png"/>
 </tile>
 <tile id="5">
  <properties>
   <property name="terrain" type="string" value="earth"/>
  </properties>
  <image width="64" height="32" source="terrain/earth.png"/>
 </tile>
 <tile id="6">
  <properties>
   <property name="terrain" type="string" value="rock"/>
  </properties>
  <image width="64" height="32" source="terrain/rock.png"/>
 </tile>
 <tile id="7">
  <properties>
   <property name="terrain" type="string" value="field"/>
  </properties>
  <image width="64" height="32" source="terrain/field.png"/>
 </tile>
 <tile id="8">
  <properties>
   <property name="terrain" type="string" value="paving"/>
  </properties>
  <image width="64" height="32" source="terrain/paving.png"/>
 </tile>
 <tile id="9">
  <properties>
   <property name="terrain" type="string" value="forest_floor"/>
  </properties>
  <image width="64" height="32" source="terrain/forest_floor.png"/>
 </tile>
 <tile id="10">
  <properties>
   <property name="terrain" type="string" value="grass"/>
  </properties>
  <image width="64" height="32" source="terrain/grass.png"/>
 </tile>
 <tile id="11">
  <properties>
   <property name="terrain" type="string" value="planks"/>
  </properties>
  <image width="64" height="32" source="terrain/planks.png"/>
 </tile>
 <tile id="12">
  <properties>
   <property name="terrain" type="string" value="temple_floor"/>
  </properties>
  <image width="64" height="32" source="terrain/temple_floor.png"/>
 </tile>
 <tile id="13">
  <properties>
   <property name="terrain" type="string" value="plain"/>
  </properties>
  <image width="64" height="32" source="terrain/plain.png"/>
 </tile>
 <tile id="14">
  <properties>
   <property name="terrain" type="string" value="plain_dark"/>
  </properties>
  <image width="64" height="32" source="terrain/plain_dark.png"/>
 </tile>
 <tile id="15">
  <properties>
   <property name="terrain" type="string" value="dark"/>
  </properties>
  <image width="64" height="32" source="terrain/dark.png"/>
 </tile>
</tileset>
