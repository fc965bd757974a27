#pragma once

#include <optional>
#include <string>
#include <vector>

#include "level/level.h"

namespace peril {

// Two cells, each given by its centre in the level's pixels.
struct CellCopy {
  Point from;
  Point to;
};

// Changes a level's text in a FileCache, and never on the disk. Whatever an edit does not concern
// keeps its bytes. An edit that the file cannot hold is an InputError, which may leave it half
// made. Objects go by Object::id, and lengths are in the level's pixels.
class LevelEditor {
 public:
  virtual ~LevelEditor() = default;

  virtual void move(const std::string& id, Point by) = 0;
  virtual void remove(const std::string& id) = 0;
  // Only an upright rectangle can be given a size, which leaves its top left corner in place.
  virtual void copy(const std::string& id, Point by, std::optional<Point> size) = 0;
  // Replaces the points of a polyline or a polygon.
  virtual void set_points(const std::string& id, const std::vector<Point>& points) = 0;
  // The value is a number, a list of points, or none to clear a link.
  virtual void set_property(const std::string& id, const std::string& name,
                            const Property& value) = 0;
  // Makes cells like others in every tile layer that has that cell size, so the art follows too.
  virtual void copy_cells(const std::vector<CellCopy>& copies, Point cell_size) = 0;

 protected:
  [[noreturn]] static void refuse(const std::string& what);
};

// The cell that holds a point, in a grid whose first cell starts at `origin`.
Cell cell_holding(Point point, Point origin, Point cell_size);

// Spells a coordinate as the editors do, to a thousandth of a pixel and with no needless zeros.
std::string coordinate_text(double pixels);

}  // namespace peril
