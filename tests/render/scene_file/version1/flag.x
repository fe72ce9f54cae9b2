xof 0303txt 0032
Frame flag {
  Mesh { 3; 0;0;0;, 0;1;0;, 1;1;0;; 1; 3;0,1,2;; }
}
AnimTicksPerSecond { 1; }
AnimationSet rest { Animation { { flag } AnimationKey { 2; 1; 0;3;0,0,0;;; } } }
AnimationSet wave { Animation { { flag } AnimationKey { 2; 2; 0;3;0,0,0;;, 2;3;-1,0.5,0;;; } } }
