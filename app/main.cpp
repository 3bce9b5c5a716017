#include "app/program.h"

int main(int argc, char** argv) {
    return rehearse::runProgram(argc, argv);
}
