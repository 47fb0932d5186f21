"""Writes a C program that prints what the compiler makes of the API, for NativeTests to match."""

import json
import sys

api = json.load(open(sys.argv[1]))
ARGUMENTS = [(0, 0, 0), (5, 191, 77), (8, 3, 300)]
COLORS = [(0,), (0x01000007,), (0x02ABCDEF,)]


def fact(words, *numbers):
    values = "".join(f", (long long)({number})" for number in numbers)
    print(f'    printf("{words}{" %lld" * len(numbers)}\\n"{values});')


print("#include <stdio.h>")
for header in api["headers"]:
    print(f"#include <{header['name']}>")
print("int main(void)\n{")
for struct in api["structs"]:
    name = struct["name"]
    fact(f"struct {name}", f"sizeof({name})", len(struct["fields"]), int(struct["options"]))
    for field in (field["name"] for field in struct["fields"]):
        fact(f"field {name}.{field}", f"offsetof({name}, {field})", f"sizeof(({name} *)0)->{field}")
for constant in api["constants"] + [value for enum in api["enums"] for value in enum["values"]]:
    if not isinstance(constant["value"], str):
        fact(f"constant {constant['name']}", constant["name"])
for macro in api["macros"]:
    for arguments in COLORS if macro["parameters"] == ["color"] else ARGUMENTS:
        arguments = arguments[:len(macro["parameters"])]
        use = f"{macro['name']}({', '.join(map(str, arguments))})"
        if macro["returns"] == "ink_pair":
            use = f"{use}.x * 10000 + {use}.y * 10 + {use}.is_set"
        fact(f"macro {macro['name']}", use, *arguments)
print("}")
