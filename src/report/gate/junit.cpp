#include <pugixml.hpp>
#include <sstream>

#include "core/text.h"
#include "report/gate/summary.h"

namespace peril {
namespace {

// XML has no way to write most control characters.
std::string printable(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char letter) { return letter < ' ' && letter != '\n'; }, ' ');
  return text;
}

void set(pugi::xml_node node, const char* name, const std::string& text) {
  node.append_attribute(name) = printable(text).c_str();
}

void add_counts(pugi::xml_node node, const std::string& cases) {
  const auto count = [&](const char* part) {
    return std::to_string(node.select_nodes((cases + part).c_str()).size());
  };
  set(node, "tests", count(""));
  set(node, "failures", count("/failure"));
  set(node, "errors", count("/error"));
  set(node, "skipped", count("/skipped"));
}

}  // namespace

std::string CheckSummary::junit() const {
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  set(suites, "name", "peril check");
  for (const CheckStory& story : stories) {
    pugi::xml_node suite = suites.append_child("testsuite");
    set(suite, "name", story.scenario);
    for (const CheckCase& told : story.cases) {
      pugi::xml_node test = suite.append_child("testcase");
      set(test, "classname", story.scenario);
      set(test, "name", told.name);
      set(test, "file", story.file);
      const char* doubt = told.verdict == Verdict::unsure ? "skipped" : "system-out";
      pugi::xml_node outcome =
          test.append_child(story.is_amiss(told) && fails(told.verdict) ? "failure" : doubt);
      if (told.verdict != Verdict::passed) set(outcome, "message", told.lines.front());
      outcome.text() = printable(joined(told.lines, "\n") + '\n' + told.command).c_str();
    }
    add_counts(suite, "testcase");
  }
  add_counts(suites, "testsuite/testcase");
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace peril
