#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/text.h"
#include "files/json/json.h"
#include "import/json_span.h"
#include "import/tiled/editor.h"

namespace peril::tiled {
namespace {

struct LayerSpan {
  JsonSpan json;
  Point offset;  // This includes the offsets of its groups.
};

void list_layers(const JsonSpan& parent, Point offset, std::vector<LayerSpan>& layers) {
  for (const JsonSpan& layer : parent["layers"].items()) {
    const Point own{offset.x + layer["offsetx"].number(), offset.y + layer["offsety"].number()};
    layers.push_back({layer, own});
    list_layers(layer, own, layers);
  }
}

void set_pair(Splices& splices, const JsonSpan& object, const char* x, const char* y, Point point) {
  object.set(splices, x, coordinate_text(point.x));
  object.set(splices, y, coordinate_text(point.y));
}

void shift_span(Splices& splices, const JsonSpan& object, Point by) {
  set_pair(splices, object, "x", "y", {object["x"].number() + by.x, object["y"].number() + by.y});
}

class JsonEditor final : public LevelEditor {
 public:
  JsonEditor(Path path, FileCache& files) : path_(std::move(path)), files_(&files) {}

  void move(const std::string& id, Point by) override {
    edit_object(id, [&](Splices& splices, const JsonSpan& object, const LayerSpan& /*layer*/) {
      shift_span(splices, object, by);
    });
  }

  void remove(const std::string& id) override {
    edit_object(id, [&](Splices& splices, const JsonSpan& /*object*/, const LayerSpan& layer) {
      layer.json["objects"].edit_list(
          splices, [&](const JsonSpan& other) { return other["id"].bytes() == id; }, {});
    });
  }

  void copy(const std::string& id, Point by, std::optional<Point> size) override {
    edit_object(id, [&](Splices& splices, const JsonSpan& object, const LayerSpan& layer) {
      const int next = next_object_id();
      Splices added(object.bytes());
      object.set(added, "id", std::to_string(next));
      shift_span(added, object, by);
      if (size) set_pair(added, object, "width", "height", *size);
      layer.json["objects"].append(splices, added.result());
      map().set(splices, "nextobjectid", std::to_string(next + 1));
    });
  }

  void set_points(const std::string& id, const std::vector<Point>& points) override {
    edit_object(id, [&](Splices& splices, const JsonSpan& object, const LayerSpan& layer) {
      const JsonSpan line = object[object["polygon"].exists() ? "polygon" : "polyline"];
      if (!line.exists() || object["rotation"].number() != 0) refuse("this route");
      const Point first = points.front();
      set_pair(splices, object, "x", "y", {first.x - layer.offset.x, first.y - layer.offset.y});
      std::vector<std::string> items;
      items.reserve(points.size());
      for (const Point point : points) {
        items.push_back(fmt::format(R"({{"x":{}, "y":{}}})", coordinate_text(point.x - first.x),
                                    coordinate_text(point.y - first.y)));
      }
      line.edit_list(splices, [](const JsonSpan& /*point*/) { return true; }, items);
    });
  }

  void set_property(const std::string& id, const std::string& name,
                    const Property& value) override {
    edit_object(id, [&](Splices& splices, const JsonSpan& object, const LayerSpan& /*layer*/) {
      const bool is_number = value.kind == Property::Kind::number;
      if (value.kind == Property::Kind::list) refuse("this property");
      const JsonSpan properties = object["properties"];
      for (const JsonSpan& property : properties.items()) {
        if (property["name"].text() != name) continue;
        const std::string type = property["type"].text();
        if (type == "int" && value.text.find('.') != std::string::npos) refuse("a fraction here");
        const std::string json = type == "string" ? one_line_json(value.text) : value.text;
        return property.set(splices, "value", is_number ? json : "0");
      }
      if (!is_number || properties.bytes().starts_with('{')) refuse("this property");
      const std::string added = fmt::format(R"({{"name":{}, "type":"float", "value":{}}})",
                                            one_line_json(name), value.text);
      if (properties.exists()) return properties.append(splices, added);
      object.set(splices, "properties", '[' + added + ']');
    });
  }

  void copy_cells(const std::vector<CellCopy>& copies, Point cell_size) override {
    Splices splices(files_->read(path_));
    for (const auto& [json, offset] : layers()) {
      if (json["type"].text() != "tilelayer") continue;
      const bool is_packed = json["encoding"].text() == "base64";
      SavedLayer layer{offset, is_packed ? "base64" : "csv", json["compression"].text()};
      const std::vector<JsonSpan> holders =
          json["data"].exists() ? std::vector{json} : json["chunks"].items();
      const auto inside = [](const JsonSpan& data) {
        return data.bytes().substr(1, data.bytes().size() - 2);
      };
      const auto unescaped = [&](const JsonSpan& data) {
        return is_packed ? data.text() : std::string(inside(data));
      };
      for (const JsonSpan& holder : holders) {
        const auto whole = [&](const char* key) { return rounded(holder[key].number()); };
        layer.blocks.push_back({{whole("x"), whole("y")},
                                {whole("width"), whole("height")},
                                unescaped(holder["data"])});
      }
      layer.copy_cells(copies, cell_size);
      for (std::size_t i = 0; i < holders.size(); ++i) {
        const JsonSpan data = holders[i]["data"];
        if (layer.blocks[i].data != unescaped(data))
          splices.replace(inside(data), layer.blocks[i].data);
      }
    }
    files_->replace(path_, splices.result());
  }

 private:
  JsonSpan map() const { return JsonSpan::root_of(files_->read(path_)); }

  std::vector<LayerSpan> layers() const {
    std::vector<LayerSpan> all;
    list_layers(map(), {}, all);
    return all;
  }

  int next_object_id() const {
    double next = map()["nextobjectid"].number();
    for (const LayerSpan& layer : layers()) {
      for (const JsonSpan& object : layer.json["objects"].items())
        next = std::max(next, object["id"].number() + 1);
    }
    return rounded(next);
  }

  template <class Change>
  void edit_object(const std::string& id, const Change& change) {
    for (const LayerSpan& layer : layers()) {
      for (const JsonSpan& object : layer.json["objects"].items()) {
        if (object["id"].bytes() != id) continue;
        Splices splices(files_->read(path_));
        change(splices, object, layer);
        return files_->replace(path_, splices.result());
      }
    }
    refuse("a change to an object without an id");
  }

  Path path_;
  FileCache* files_;
};

}  // namespace

std::unique_ptr<LevelEditor> json_editor(const Path& path, FileCache& files) {
  return std::make_unique<JsonEditor>(path, files);
}

}  // namespace peril::tiled
