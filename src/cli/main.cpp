#include "cli/command.h"

int main(int argc, char** argv) { return peril::run_program(argc, argv); }
