xof 0303txt 0032
AnimTicksPerSecond { 2; }
AnimationSet go { Animation { { bone } AnimationKey { 0; 2; 0;4;1,0,0,0;;, 4;4;0,1,0,0;;; } AnimationKey { 2; 1; 0;3;1,2,3;;; } }
Animation { { root } AnimationKey { 4; 1; 0;16;1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;;; } } }
Frame root { Frame bone { Mesh { 3; 0;0;0;, 0;1;0;, 1;1;0;; 1; 3;0,1,2;; } } }