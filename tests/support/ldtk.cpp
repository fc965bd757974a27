#include "support/ldtk.h"

#include <fmt/core.h>

namespace peril::test::ldtk {

std::string int_grid(int columns, int rows, std::string_view values, int cell_size) {
  return fmt::format(R"({{"__identifier": "Ground", "__type": "IntGrid", "layerDefUid": 1,
      "__cWid": {}, "__cHei": {}, "__gridSize": {}, "intGridCsv": [{}]}})",
                     columns, rows, cell_size, values);
}

std::string entity(std::string_view name, std::string_view id, int x, int y,
                   std::string_view fields) {
  return fmt::format(R"({{"__identifier": "{}", "iid": "{}", "px": [{}, {}], "__pivot": [0.5, 1],
      "width": 10, "height": 10, "fieldInstances": [{}]}})",
                     name, id, x, y, fields);
}

std::string field(std::string_view name, std::string_view value) {
  return fmt::format(R"({{"__identifier": "{}", "__value": {}}})", name, value);
}

std::string entities(std::string_view list) {
  return fmt::format(R"({{"__identifier": "Entities", "__type": "Entities", "__gridSize": 10,
      "entityInstances": [{}]}})",
                     list);
}

std::string level(std::string_view name, int width, int height, std::string_view layers) {
  return fmt::format(
      R"({{"identifier": "{}", "worldX": 500, "worldY": -300, "pxWid": {}, "pxHei": {},
      "layerInstances": [{}]}})",
      name, width, height, layers);
}

std::string project_with(std::string_view members) {
  return R"({"defs": {
      "layers": [{"uid": 1, "identifier": "Ground",
        "intGridValuesGroups": [{"uid": 7, "identifier": "walls"}],
        "intGridValues": [{"value": 1, "identifier": "stone", "groupUid": 7},
                          {"value": 2, "identifier": "ladder"}, {"value": 3, "identifier": "water"}]}],
      "tilesets": [{"uid": 5, "enumTags": [{"enumValueId": "Solid", "tileIds": [4]}],
        "customData": [{"tileId": 4, "data": "{\"slippery\": true}"},
                       {"tileId": 6, "data": "damage = 2\nkind: lava"}]}]}, )" +
         std::string(members) + "}";
}

std::string project_of(std::string_view levels) {
  return project_with(fmt::format(R"("levels": [{}])", levels));
}

}  // namespace peril::test::ldtk
