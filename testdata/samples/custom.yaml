# A kind with no schema: only its own habits can guide a repair.
apiVersion: example.com/v1
kind: Fleet
metadata:
  name: north
spec:
  ships:
    - name: aurora
      draught: 7
      crew:
        officers: 4
        hands: 12
    - name: boreas
      draught: 9
      crew:
        officers: 5
        hands: 15
    - name: cygnus
      draught: 6
      crew:
        officers: 3
        hands: 9
