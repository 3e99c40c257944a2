"""Plays a sequence of Spindrift's .ply files in Blender, as points with attributes.

    blender --python blender_sequence.py -- FOLDER

Each frame of the timeline shows the next file. Shaders and geometry nodes find the attributes
`colour` and `velocity`, if the files have them. Run it again after reopening a saved scene.
"""

import sys
from pathlib import Path

import bpy  # type: ignore[import-not-found]
import numpy as np
from numpy.typing import NDArray

TYPES = {"float": "<f4", "double": "<f8", "uchar": "u1", "int": "<i4", "uint": "<u4"}


def read_ply(path: Path) -> NDArray[np.void]:
    header, body = path.read_bytes().split(b"end_header\n", 1)
    lines = [line.split() for line in header.decode().splitlines()]
    columns = [(words[2], TYPES[words[1]]) for words in lines if words[0] == "property"]
    return np.frombuffer(body, np.dtype(columns))


def with_z_up(rows: NDArray[np.void], prefix: str) -> NDArray[np.float32]:
    axes = [rows[prefix + "x"], -rows[prefix + "z"], rows[prefix + "y"]]
    return np.asarray(np.stack(axes, axis=1), np.float32).ravel()


def show(mesh: bpy.types.Mesh, path: Path) -> None:
    rows = read_ply(path)
    names = rows.dtype.names or ()
    mesh.clear_geometry()
    mesh.vertices.add(len(rows))
    mesh.vertices.foreach_set("co", with_z_up(rows, ""))
    if "vx" in names:
        velocity = mesh.attributes.new("velocity", "FLOAT_VECTOR", "POINT")
        velocity.data.foreach_set("vector", with_z_up(rows, "v"))
    if "red" in names:
        rgba = np.ones((len(rows), 4), np.float32)
        for index, name in enumerate(("red", "green", "blue")):
            rgba[:, index] = (rows[name] / 255) ** 2.2
        colour = mesh.attributes.new("colour", "FLOAT_COLOR", "POINT")
        colour.data.foreach_set("color", rgba.ravel())
    mesh.update()


def main() -> None:
    files = sorted(Path(sys.argv[-1]).glob("*.ply"))
    if not files:
        sys.exit(f"{sys.argv[-1]} has no .ply files")
    mesh = bpy.data.meshes.new("Spindrift")
    scene = bpy.context.scene
    scene.collection.objects.link(bpy.data.objects.new("Spindrift", mesh))
    scene.frame_start, scene.frame_end = 1, len(files)
    scene.render.use_lock_interface = True

    def follow(changed: bpy.types.Scene, *_: object) -> None:
        show(mesh, files[min(max(changed.frame_current, 1), len(files)) - 1])

    bpy.app.handlers.frame_change_pre.append(follow)
    scene.frame_set(1)


if __name__ == "__main__":
    main()
