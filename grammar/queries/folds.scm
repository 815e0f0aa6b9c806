[(block) (object) (list)] @fold
