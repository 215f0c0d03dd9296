"""Scene graphs to 3D rooms (Schuster et al., section 6). Start at `scenes.rooms.room.build_room`.

Lengths are metres. Seen from the default camera, x runs right, y up and z towards the viewer.
"""
