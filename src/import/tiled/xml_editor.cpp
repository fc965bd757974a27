#include <algorithm>
#include <pugixml.hpp>
#include <sstream>
#include <utility>

#include "core/text.h"
#include "import/splices.h"
#include "import/tiled/editor.h"

namespace peril::tiled {
namespace {

using Element = pugi::xml_node;

// With these options, white space, comments and escapes are saved as they were read.
constexpr unsigned kVerbatimParse = pugi::parse_fragment | pugi::parse_ws_pcdata |
                                    pugi::parse_comments | pugi::parse_pi | pugi::parse_cdata |
                                    pugi::parse_declaration | pugi::parse_doctype;
constexpr unsigned kVerbatimFormat =
    pugi::format_raw | pugi::format_no_escapes | pugi::format_no_declaration;

void set_text(Element element, const char* name, const std::string& text) {
  pugi::xml_attribute old = element.attribute(name);
  (old.empty() ? element.append_attribute(name) : old).set_value(text.c_str());
}

void set_point(Element element, const char* x, const char* y, Point point) {
  set_text(element, x, coordinate_text(point.x));
  set_text(element, y, coordinate_text(point.y));
}

void shift_element(Element object, Point by) {
  set_point(object, "x", "y",
            {object.attribute("x").as_double() + by.x, object.attribute("y").as_double() + by.y});
}

// Sums the offsets of a layer and its groups.
Point offset_of(Element layer) {
  Point offset;
  for (; !layer.empty(); layer = layer.parent()) {
    offset.x += layer.attribute("offsetx").as_double();
    offset.y += layer.attribute("offsety").as_double();
  }
  return offset;
}

// The oldest encoding has an element for each cell, which is edited as if it were CSV.
std::string data_of(Element holder, bool is_encoded) {
  if (is_encoded) return holder.text().get();
  std::string gids;
  for (const Element tile : holder.children("tile"))
    gids += std::to_string(tile.attribute("gid").as_uint()) + ',';
  return gids;
}

void set_data(Element holder, bool is_encoded, const std::string& data) {
  if (is_encoded) holder.text().set(data.c_str());
  Element tile = holder.child("tile");
  for (const std::string_view gid : digit_runs(is_encoded ? std::string_view() : data)) {
    if (gid != tile.attribute("gid").as_string("0")) set_text(tile, "gid", std::string(gid));
    tile = tile.next_sibling("tile");
  }
}

class XmlEditor final : public LevelEditor {
 public:
  XmlEditor(Path path, FileCache& files) : path_(std::move(path)), files_(&files) {
    const std::string& bytes = files.read(path_);
    document_.load_buffer(bytes.data(), bytes.size(), kVerbatimParse, pugi::encoding_utf8);
    // Every value is saved between double quotes, also one that had single ones.
    for (const pugi::xpath_node& found : document_.select_nodes(R"(//@*[contains(., '"')])")) {
      std::string value = found.attribute().value();
      replace_all(value, "\"", "&quot;");
      found.attribute().set_value(value.c_str());
    }
  }

  void move(const std::string& id, Point by) override {
    shift_element(object(id), by);
    save();
  }

  void remove(const std::string& id) override {
    const Element old = object(id);
    if (const Element indent = old.previous_sibling(); indent.type() == pugi::node_pcdata)
      old.parent().remove_child(indent);
    old.parent().remove_child(old);
    save();
  }

  void copy(const std::string& id, Point by, std::optional<Point> size) override {
    const Element old = object(id);
    const Element added = old.parent().insert_copy_after(old, old);
    if (const Element indent = old.previous_sibling(); indent.type() == pugi::node_pcdata)
      old.parent().insert_copy_after(indent, old);
    const Element map = document_.child("map");
    long long next = map.attribute("nextobjectid").as_llong();
    for (const pugi::xpath_node& other : map.select_nodes("//object"))
      next = std::max(next, other.node().attribute("id").as_llong() + 1);
    set_text(added, "id", std::to_string(next));
    set_text(map, "nextobjectid", std::to_string(next + 1));
    shift_element(added, by);
    if (size) set_point(added, "width", "height", *size);
    save();
  }

  void set_points(const std::string& id, const std::vector<Point>& points) override {
    const Element owner = object(id);
    const Element line = owner.select_node("polyline | polygon").node();
    if (line.empty() || owner.attribute("rotation").as_double() != 0) refuse("this route");
    const Point offset = offset_of(owner.parent());
    const Point first = points.front();
    set_point(owner, "x", "y", {first.x - offset.x, first.y - offset.y});
    std::vector<std::string> pairs;
    pairs.reserve(points.size());
    for (const Point point : points)
      pairs.push_back(coordinate_text(point.x - first.x) + ',' +
                      coordinate_text(point.y - first.y));
    set_text(line, "points", joined(pairs, " "));
    save();
  }

  void set_property(const std::string& id, const std::string& name,
                    const Property& value) override {
    Element owner = object(id);
    Element property = owner.child("properties").find_child_by_attribute("name", name.c_str());
    const bool is_number = value.kind == Property::Kind::number;
    if (value.kind == Property::Kind::list || (property.empty() && !is_number))
      refuse("this property");
    if (property.empty()) {
      if (owner.child("properties").empty()) owner.prepend_child("properties");
      property = owner.child("properties").append_child("property");
      set_text(property, "name", name);
      set_text(property, "type", "float");
    }
    const bool is_whole = std::string_view(property.attribute("type").value()) == "int";
    if (is_whole && value.text.find('.') != std::string::npos) refuse("a fraction here");
    set_text(property, "value", is_number ? value.text : "0");
    save();
  }

  void copy_cells(const std::vector<CellCopy>& copies, Point cell_size) override {
    for (const pugi::xpath_node& found : document_.select_nodes("//layer/data")) {
      const Element data = found.node();
      const bool is_encoded = !data.attribute("encoding").empty();
      SavedLayer layer{offset_of(data), data.attribute("encoding").as_string("csv"),
                       data.attribute("compression").value()};
      std::vector<Element> holders(data.children("chunk").begin(), data.children("chunk").end());
      if (!document_.child("map").attribute("infinite").as_bool()) holders = {data};
      for (const Element holder : holders) {
        const Element sized = holder == data ? data.parent() : holder;
        layer.blocks.push_back(
            {{sized.attribute("x").as_int(), sized.attribute("y").as_int()},
             {sized.attribute("width").as_int(), sized.attribute("height").as_int()},
             data_of(holder, is_encoded)});
      }
      layer.copy_cells(copies, cell_size);
      for (std::size_t i = 0; i < holders.size(); ++i)
        set_data(holders[i], is_encoded, layer.blocks[i].data);
    }
    save();
  }

 private:
  // The objects of a tileset are collision shapes, and have ids of their own.
  Element object(const std::string& id) const {
    for (const pugi::xpath_node& found : document_.select_nodes("//object[not(ancestor::tile)]")) {
      if (id == found.node().attribute("id").value()) return found.node();
    }
    refuse("a change to an object without an id");
  }

  void save() {
    std::ostringstream text;
    const bool has_mark = files_->read(path_).starts_with(kByteOrderMark);
    document_.save(text, "", kVerbatimFormat | (has_mark ? pugi::format_write_bom : 0),
                   pugi::encoding_utf8);
    files_->replace(path_, text.str());
  }

  Path path_;
  FileCache* files_;
  pugi::xml_document document_;
};

}  // namespace

std::unique_ptr<LevelEditor> xml_editor(const Path& path, FileCache& files) {
  return std::make_unique<XmlEditor>(path, files);
}

}  // namespace peril::tiled
